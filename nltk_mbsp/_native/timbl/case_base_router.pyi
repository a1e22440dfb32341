from nltk_mbsp._native.learn.memory import Memory

class Router(Memory):
    def __init__(self, key: int, first: Memory, second: Memory) -> None: ...
