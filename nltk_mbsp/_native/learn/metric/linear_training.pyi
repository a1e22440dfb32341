from nltk_mbsp.learn.array_types import Floats, Ids

def compute_nca_gradient(points: Floats, labels: Ids, folds: Ids) -> Floats: ...
def apply_adam_step(
    matrix: Floats,
    gradient: Floats,
    mean: Floats,
    square: Floats,
    rate: float,
) -> None: ...
