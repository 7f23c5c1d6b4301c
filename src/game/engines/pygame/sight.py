"""Finds the pairs of numbers in a game that may be a position, and tells which of them jumps.

The probe and the driver share it.
"""

from __future__ import annotations

import ctypes
import functools
import itertools
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from types import FrameType, ModuleType, SimpleNamespace
from typing import Any

import pygame

ROOT = os.getcwd()


class Spot:
    """Where a position is kept: in `owner`, or in the vector or Rect that is its `part`."""

    def __init__(self, route: list[Any], owner: Any, part: Any, x: Any, y: Any) -> None:
        self.route, self.owner, self.part, self.x, self.y = route, owner, part, x, y

    def holder(self) -> Any:
        return self.owner if self.part is None else get(self.owner, self.part)

    def position(self) -> tuple[float, float] | None:
        holder = self.holder()
        x, y = get(holder, self.x), get(holder, self.y)
        return (x, y) if is_number(x) and is_number(y) else None

    def likeness(self) -> int:
        """How much its names say that it is the player's place: over 10 if they name the player."""
        name = str(self.y if self.part is None else self.part)
        keys = [key for key in self.route[1:] if isinstance(key, str)]
        owners = [*keys[-1:], type(self.owner).__name__]
        if any(FOLLOWER.search(word) for word in (name, *owners)):
            return -1
        is_named = any(PLAYER_NAME.fullmatch(word) for word in owners)
        score = 11 if PLAYER_NAME.fullmatch(name) else 10 * is_named
        # A Rect drops fractions.
        is_fine = name == "y" or name.lower().strip("y_").startswith("pos")
        return score + (2 if is_fine else int(self.y == "bottom"))


PLAYER_NAME = re.compile(r"_?(player|hero)(_?(1|y|rect|pos|position))?", re.IGNORECASE)
# These move with the player, and are not its place.
FOLLOWER = re.compile(r"cam|scroll|offset|view|shadow|prev|last|(?<![a-z])old|draw|(?<!le)vel|speed|acc", re.IGNORECASE)
RECTS = (pygame.Rect, getattr(pygame, "FRect", pygame.Rect))
# One search opens no more objects than this, and looks at no more members of each.
MOST_SEARCHED = 1000
MOST_MEMBERS = 2000
MOST_ITEMS = 32
# A jump is judged from so many frames before its press, and has begun by this one.
FRAMES_AT_REST = 8
LATEST_START = 30


def members(holder: Any) -> Mapping[Any, Any]:
    """What an object stores. Its properties are left alone, since they may have effects."""
    if isinstance(holder, dict):
        return holder
    if isinstance(holder, FrameType):
        return holder.f_locals
    if isinstance(holder, pygame.sprite.AbstractGroup):
        return dict(enumerate(holder.sprites()[:MOST_ITEMS]))
    if isinstance(holder, (list, tuple, set)):
        return dict(enumerate(itertools.islice(holder, MOST_ITEMS)))
    if hasattr(holder, "__dict__"):
        stored: Mapping[Any, Any] = vars(holder)
        return stored
    return {name: getattr(holder, name, None) for name in getattr(type(holder), "__slots__", ())}


def get(holder: Any, key: Any) -> Any:
    if isinstance(holder, (dict, FrameType)) or not isinstance(key, str):
        return members(holder).get(key)
    return getattr(holder, key, None)


def assign(holder: Any, key: Any, value: Any) -> None:
    if isinstance(holder, FrameType):
        holder.f_locals[key] = value
        # Until Python 3.13, that is only a copy of the function's variables.
        if sys.version_info < (3, 13):
            ctypes.pythonapi.PyFrame_LocalsToFast(ctypes.py_object(holder), ctypes.c_int(0))
    elif isinstance(holder, (dict, list)):
        holder[key] = value
    else:
        setattr(holder, key, value)


def is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def file_of(module: Any) -> str | None:
    """A module's path in the game, or None for a library."""
    path = members(module).get("__file__")
    return path_in_game(path) if isinstance(path, str) else None


@functools.lru_cache(maxsize=4096)
def path_in_game(path: str) -> str | None:
    is_library = path.startswith("<") or "site-packages" in path or "hangtime_" in os.path.basename(path)
    path = os.path.abspath(path)
    if is_library or not path.startswith(ROOT + os.sep):
        return None
    return os.path.relpath(path, ROOT).replace(os.sep, "/")


def home_of(value: Any) -> str | None:
    """The game's file that is this module, or that has this class or this object's class."""
    if isinstance(value, ModuleType):
        return file_of(value)
    return file_of(sys.modules.get((value if isinstance(value, type) else type(value)).__module__))


def scopes(frame: FrameType | None) -> dict[Any, Any]:
    """Each of the game's functions that is running, and its module's variables, innermost first."""
    found: dict[Any, Any] = {}
    while frame:
        if path_in_game(frame.f_code.co_filename):
            if frame.f_code.co_name != "<module>":
                found.setdefault(frame.f_code, frame)
            found[frame.f_code.co_filename] = frame.f_globals
        frame = frame.f_back
    return found


def spot_at(route: list[Any], owner: Any, key: Any, value: Any) -> Spot | None:
    """A Rect, a vector, or a number with a twin whose name has an x for its y."""
    if not isinstance(key, str):
        return None
    if isinstance(value, RECTS):
        # An animation may change its size, and then the feet are what stays on the floor.
        return Spot(route, owner, key, "x", "bottom")
    if isinstance(value, pygame.math.Vector2):
        return Spot(route, owner, key, "x", "y")
    if isinstance(value, (list, tuple)) and len(value) == 2 and all(map(is_number, value)):
        return Spot(route, owner, key, 0, 1)
    for letter in re.finditer("[yY]", key if is_number(value) else ""):
        twin = key[: letter.start()] + ("x" if letter[0] == "y" else "X") + key[letter.end() :]
        if twin in members(owner):
            return Spot(route, owner, None, twin, key)
    return None


def search(roots: dict[Any, Any]) -> Iterator[Spot | None]:
    """Every spot that the game can reach, nearest first. It gives None where it can pause."""
    plain = (dict, list, set, SimpleNamespace, pygame.sprite.Sprite, pygame.sprite.AbstractGroup)
    queue: list[tuple[list[Any], Any]] = [([key], scope) for key, scope in roots.items()]
    seen = {id(scope) for scope in roots.values()}
    for route, holder in queue:
        is_crowd = len(route) > 1 and isinstance(holder, dict)
        most = MOST_ITEMS if is_crowd else MOST_MEMBERS
        for key, value in list(itertools.islice(members(holder).items(), most)):
            if str(key).startswith("__"):
                continue
            spot = spot_at(route, holder, key, value)
            yield spot
            is_new = not spot and id(value) not in seen and len(queue) < MOST_SEARCHED
            if is_new and not is_number(value) and (isinstance(value, plain) or home_of(value)):
                seen.add(id(value))
                queue.append(([*route, key], value))


def take_off(ys: Sequence[float]) -> int | None:
    """The frame on which these heights leave the floor, if they rest, rise and turn back."""
    if len(ys) < FRAMES_AT_REST:
        return None
    top = 0
    for index, y in enumerate(ys):
        if y < ys[top]:
            top = index
        if y > (ys[top] + ys[0]) / 2 and ys[0] - ys[top] > 2:
            break
    height = ys[0] - ys[top]
    start = next(index for index, y in enumerate(ys) if abs(y - ys[0]) >= height / 20)
    fastest = max((ys[index] - ys[index + 1] for index in range(top)), default=0)
    is_arc = top - start >= 2 and fastest < height * 0.7 and max(ys[top:]) > ys[top]
    return start if is_arc and FRAMES_AT_REST / 2 <= start <= LATEST_START else None


def jumper(heights: Mapping[Spot, Sequence[float]]) -> Spot | None:
    """Of the spots whose heights are a jump, the one that is most like the player's own."""
    scores = {}
    for spot, ys in heights.items():
        start = take_off(ys)
        if start is not None and spot.likeness() >= 0:
            # A copy comes late, or has lost its fractions.
            scores[spot] = (spot.likeness(), -start, any(y % 1 for y in ys))
    return max(scores, key=scores.__getitem__, default=None)
