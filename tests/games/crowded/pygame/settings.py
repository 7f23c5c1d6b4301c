import time

import pygame

# 500,000 dictionaries, which the search meets before the player.
CROWD = {(index, 0): {"x": index} for index in range(500_000)}
vars(__import__("__main__"))["crowd"] = CROWD
FLIP = pygame.display.flip


def timed_flip() -> None:
    """The probe works in the flip. This clock counts the processor's time."""
    before = time.thread_time()
    FLIP()
    print(f"probe {(time.thread_time() - before) * 1e6:.0f}", flush=True)


vars(pygame.display)["flip"] = timed_flip
