DIMENSIONS: int
MAX_CENTRE_COUNT: int
AVAILABLE: tuple[str, ...]

def select_kernels(name: str) -> None: ...
