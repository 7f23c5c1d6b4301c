"""Runs main.py with the keys of inputs.txt, a line to a frame, and prints the place after each."""
import collections
import os
import sys

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
import pygame

with open("inputs.txt") as inputs:
    keys = inputs.read().split()
game = {"__name__": "__main__"}


class SteadyClock:
    def tick(self, _rate=0):
        return self.get_time()

    def get_time(self):
        return 1000 / 60


def pressed():
    return collections.defaultdict(bool, {getattr(pygame, f"K_{keys[0].upper()}", None): True})


def flip():
    print("place", *eval("PLACE", game))
    keys.pop(0)
    if not keys:
        sys.exit()


pygame.key.get_pressed, pygame.display.flip, pygame.time.Clock = pressed, flip, SteadyClock
with open("main.py") as main:
    exec(main.read(), game)
