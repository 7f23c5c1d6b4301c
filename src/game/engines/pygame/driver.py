"""Plays a pygame game for `hangtime measure`: python hangtime_driver.py SCRIPT FOLDER

The game runs on a clock that only its own waits move, with no window and no sound. This file is
written only into a scratch copy.
"""

from __future__ import annotations

import json
import os
import random
import re
import runpy
import site
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from typing import Any, NoReturn
from weakref import WeakKeyDictionary

# The game has a home of its own, but its libraries may be in the user's.
if site.ENABLE_USER_SITE:
    own_homes = dict(os.environ)
    os.environ.update(dict.fromkeys(("HOME", "APPDATA"), os.environ["HANGTIME_HOME"]))
    site.USER_BASE = site.USER_SITE = None
    site.addsitedir(site.getusersitepackages())
    os.environ.update(own_homes)

import hangtime_sight as sight
import pygame

MAILBOX = os.environ["HANGTIME_MAILBOX"]
PATIENCE_SECONDS = 60
# Of a game that never waits.
USUAL_FRAME = 1 / 60
# So many polls with nothing drawn, or drawings with no poll, are a frame too.
MOST_REPEATS = 30
MOST_BODIES = 200
# Bodies are looked for this many ticks before the first step ends, to see how they stand.
LOOK_AHEAD = 16
START_WORDS = re.compile(r"start|play(?!er)|begin|new.?game", re.IGNORECASE)
real_sleep, real_time = time.sleep, time.monotonic

Json = dict[str, Any]


def leave() -> NoReturn:
    sys.stdout.flush()
    os._exit(0)


def mail(kind: str, number: int) -> str:
    return os.path.join(MAILBOX, f"{kind}-{number}.json")


def next_ask() -> tuple[int, Json]:
    """The first that has no answer yet."""
    number, since = 1, real_time()
    while os.path.exists(mail("answer", number)):
        number += 1
    while not os.path.exists(mail("ask", number)):
        if not os.path.isdir(MAILBOX) or real_time() - since > PATIENCE_SECONDS:
            leave()
        real_sleep(0.001)
    with open(mail("ask", number), encoding="utf-8") as file:
        return number, json.load(file)


def can_fork() -> bool:
    """Threads do not survive a fork, and nor do macOS's own libraries."""
    return sys.platform == "linux" and threading.active_count() == 1


def is_branch() -> bool:
    """True in a copy of the game as it is now. The game itself waits for that to end."""
    if sys.platform != "linux":
        return True
    sys.stdout.flush()
    lots, child = random.getstate(), os.fork()
    if child == 0:
        random.setstate(lots)
    elif os.waitpid(child, 0)[1] != 0:
        os._exit(1)
    return child == 0


def name_of(spot: sight.Spot) -> str:
    scope = spot.route[0]
    keys = [getattr(scope, "co_name", None) or os.path.basename(scope), *spot.route[1:]]
    return ".".join(str(key) for key in (*keys, spot.y if spot.part is None else spot.part))


def spots() -> dict[str, sight.Spot]:
    found = [spot for spot in sight.search(sight.scopes(sys._getframe())) if spot]
    found.sort(key=sight.Spot.likeness, reverse=True)
    return {name_of(spot): spot for spot in found}


def shift(bodies: list[sight.Spot], by: list[float]) -> None:
    """Each place is read before any is written, since two names may share one."""
    for spot, at in [(spot, spot.position()) for spot in bodies]:
        if at and isinstance(spot.holder(), tuple):
            sight.assign(spot.owner, spot.part, (at[0] + by[0], at[1] + by[1]))
        elif at:
            sight.assign(spot.holder(), spot.x, at[0] + by[0])
            sight.assign(spot.holder(), spot.y, at[1] + by[1])


class Tether:
    """Keeps the body near where it stood, and knows where it would have been."""

    def __init__(self, bodies: list[sight.Spot], height: float, home: tuple[float, float]) -> None:
        self.bodies, self.height, self.home = bodies, height, home
        self.offset, self.last_y = [0.0, 0.0], home[1]

    def hold(self, put: list[float] | None = None) -> list[float] | None:
        """Gives where it would be, or None once it falls too fast to be kept off the floor."""
        real = self.bodies[0].position()
        if not real or (self.offset[1] and real[1] - self.last_y > self.height * 0.7):
            return None
        free = put or [real[0] + self.offset[0], real[1] + self.offset[1]]
        by = [self.home[0] - real[0], max(free[1], self.home[1] - self.height) - real[1]]
        # Moves by whole pixels change no rounding. A smaller world is in tiles or metres.
        by = [round(part) for part in by] if self.height > 8 else by
        shift(self.bodies, by)
        self.offset = [round(free[axis] - real[axis] - by[axis], 9) for axis in (0, 1)]
        self.last_y = real[1] + by[1]
        return free


class Hands:
    def __init__(self) -> None:
        self.now = self.frame_start = 1.0
        self.frame_length = USUAL_FRAME
        self.polls = self.drawings = 0
        self.down: set[str] = set()
        self.was_down: set[str] = set()
        self.pointer = (0, 0)
        # When each event is next due, its period, and how many times it has left.
        self.timers: dict[int, tuple[float, float, int, Any]] = {}
        self.frames = self.serve()

    def wait(self, seconds: float) -> None:
        self.now += max(seconds, 0.0)

    def clock(self) -> float:
        """A loop that watches the clock must end."""
        self.now += 1e-9
        return self.now

    def poll(self) -> None:
        """A frame ends as the game next asks for events."""
        self.polls += 1
        if self.drawings or self.now > self.frame_start + 1e-4 or self.polls > MOST_REPEATS:
            self.end_frame()

    def show(self, *_areas: Any) -> None:
        self.drawings += 1
        if self.drawings > MOST_REPEATS:
            self.end_frame()

    def end_frame(self) -> None:
        if self.now < self.frame_start + 0.002:
            self.now = self.frame_start + USUAL_FRAME
        self.frame_length, self.frame_start = self.now - self.frame_start, self.now
        self.polls = self.drawings = 0
        screen = pygame.display.get_surface()
        if screen:
            screen.set_clip((0, 0, 1, 1))
        for kind, (due, period, left, event) in list(self.timers.items()):
            if due <= self.now:
                pygame.event.post(event)
                self.timers[kind] = (due + period, period, left - 1, event)
                if left == 1:
                    del self.timers[kind]
        self.hold_down(set(next(self.frames)))

    def set_timer(self, event: Any, millis: int, loops: int = 0) -> None:
        event = pygame.event.Event(event) if isinstance(event, int) else event
        self.timers.pop(event.type, None)
        if millis > 0:
            self.timers[event.type] = (self.now + millis / 1000, millis / 1000, loops, event)

    def hold_down(self, down: set[str]) -> None:
        self.was_down, self.down = self.down, down
        for button in sorted(down ^ self.was_down):
            is_down = button in down
            if button.startswith("click"):
                self.pointer = self.aim(button) if is_down else self.pointer
                self.post(pygame.MOUSEMOTION, pos=self.pointer, rel=(0, 0), buttons=(0, 0, 0))
                self.post(pygame.MOUSEBUTTONDOWN if is_down else pygame.MOUSEBUTTONUP, pos=self.pointer, button=1)
            else:
                code = key_code(button)
                text = chr(code) if code < 128 else ""
                self.post(pygame.KEYDOWN if is_down else pygame.KEYUP, key=code, mod=0, unicode=text, scancode=0)

    def post(self, kind: int, **fields: Any) -> None:
        pygame.event.post(pygame.event.Event(kind, fields))

    def aim(self, button: str) -> tuple[int, int]:
        """`click 40` is 40% down the middle. A plain click is on what is called start or play."""
        screen = pygame.display.get_surface()
        width, height = screen.get_size() if screen else (0, 0)
        for name, spot in ({} if " " in button else spots()).items():
            is_own = spot.part in ("rect", "top_rect") and not isinstance(spot.owner, dict)
            texts = [text for text in sight.members(spot.owner).values() if is_own and isinstance(text, str)]
            labels = name.split(".")[-2 if is_own else -1 :] + texts
            if isinstance(spot.holder(), sight.RECTS) and any(map(START_WORDS.search, labels)):
                return int(spot.holder().centerx), int(spot.holder().centery)
        return width // 2, height * int(button.partition(" ")[2] or 50) // 100

    def serve(self) -> Generator[list[str], None, None]:
        """Gives the buttons of each frame. Trials that begin alike branch from one game."""
        while can_fork() and not is_branch():
            next_ask()
        is_spent = not can_fork()
        number, ask = next_ask()
        start = opening(ask)
        for step in start:
            yield from [step["held"]] * step["ticks"]
        found = spots()
        while can_fork() and not is_branch():
            number, ask = next_ask()
            if opening(ask) != start:
                leave()
        answer: Json = {"spent": is_spent}
        try:
            yield from self.record(ask, found, answer)
        finally:
            # A game that ends in a trial has no more to show in it.
            if "rate" in answer:
                with open(mail("answer", number), "w", encoding="utf-8") as file:
                    file.write(json.dumps(answer) + "\n")
                leave()

    def record(self, ask: Json, found: dict[str, sight.Spot], answer: Json) -> Iterator[list[str]]:
        first, *steps = ask["steps"]
        unseen = opening(ask)[-1]["ticks"]
        names = [ask["watch"]] if ask["watch"] else list(found)[:MOST_BODIES]
        watched = {name: found[name] for name in names if name in found}
        paths: dict[str, list[Any]] = {name: [place(spot)] * unseen for name, spot in watched.items()}
        for _ in range(first["ticks"] - unseen):
            yield first["held"]
            for name, spot in watched.items():
                paths[name].append(place(spot))
        answer.update(rate=min(max(round(1 / self.frame_length, 2), 10), 1000), bodies=paths)
        tether, home = None, watched[names[0]].position() if ask["watch"] in watched else None
        if ask["tether"] and home:
            bodies = [found[name] for name in (names[0], *ask["tether"]["copies"]) if name in found]
            tether = Tether(bodies, ask["tether"]["height"], home)
        for step in steps:
            if tether and step["put"]:
                tether.hold(step["put"])
            for _ in range(step["ticks"]):
                yield step["held"]
                for name, spot in watched.items():
                    paths[name].append(tether.hold() if tether else place(spot))
                if tether and not paths[names[0]][-1]:
                    return


def opening(ask: Json) -> list[Json]:
    """The steps that are played before the bodies are looked for."""
    first = ask["steps"][0]
    return [*ask["lead"], {**first, "ticks": max(first["ticks"] - LOOK_AHEAD, 0)}]


def place(spot: sight.Spot) -> tuple[float, float] | None:
    """JSON has no NaN and no infinity."""
    at = spot.position()
    return at if at and abs(at[0]) + abs(at[1]) < 1e12 else None


def key_code(name: str) -> int:
    return int(getattr(pygame, "K_" + (name.upper() if len(name) > 1 else name)))


def keys(names: set[str]) -> dict[int, bool]:
    return defaultdict(bool, {key_code(name): True for name in names if not name.startswith("click")})


class Clock:
    def __init__(self) -> None:
        self.last, self.length = HANDS.now, USUAL_FRAME

    def tick(self, framerate: float = 0) -> float:
        HANDS.wait(self.last + (1 / framerate if framerate > 0 else USUAL_FRAME) - HANDS.now)
        self.last, self.length = HANDS.now, round(HANDS.now - self.last, 12)
        return self.get_time()

    def get_time(self) -> float:
        return self.length * 1000

    def get_fps(self) -> float:
        return 1 / self.length

    tick_busy_loop, get_rawtime = tick, get_time


class Silence:
    """Stands for a sound, a channel and the mixer, whose thread would not survive a fork."""

    def __init__(self, *_args: Any, **_named: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("__"):
            raise AttributeError(name)
        answer = 0 if name.startswith("get_") else self
        return lambda *_args, **_named: answer

    # A game may call these on the class, as in `Sound.play(jump)`.
    def play(self, *_args: Any, **_named: Any) -> Silence:
        return self

    stop = fadeout = set_volume = play


def polling(read: Callable[..., Any]) -> Callable[..., Any]:
    def poll_and_read(*args: Any, **named: Any) -> Any:
        HANDS.poll()
        return read(*args, **named)

    return poll_and_read


def sparing(scale: Callable[..., pygame.Surface]) -> Callable[..., pygame.Surface]:
    """What is scaled to fill the window is only for show, and is most of a small game's work."""
    shown: WeakKeyDictionary[pygame.Surface, pygame.Surface] = WeakKeyDictionary()

    def scale_or_skip(source: pygame.Surface, size: Any, *args: Any, **named: Any) -> pygame.Surface:
        screen = pygame.display.get_surface()
        if not screen or tuple(size) != screen.get_size():
            return scale(source, size, *args, **named)
        # The same picture, time after time, is what the game draws on.
        if source in shown:
            source.set_clip((0, 0, 1, 1))
        else:
            shown[source] = scale(source, size, *args, **named)
        return shown[source]

    return scale_or_skip


def wait_for_event(_timeout: int = 0) -> pygame.event.Event:
    while (event := pygame.event.poll()).type == pygame.NOEVENT:
        pass
    return event


def install() -> None:
    def wait(millis: int) -> int:
        HANDS.wait(millis / 1000)
        return millis

    def plain_window(size: Any = (0, 0), *_args: Any, **_named: Any) -> pygame.Surface:
        return set_mode(size if all(size) else (1920, 1080), 0, 32)

    def mouse(*_args: Any, **_named: Any) -> tuple[bool, bool, bool]:
        return any(button.startswith("click") for button in HANDS.down), False, False

    set_mode, seed = pygame.display.set_mode, random.seed
    seed(1)
    vars(random)["seed"] = lambda number=None: seed(1 if number is None else number)
    vars(time).update(time=lambda: 1e6 + HANDS.clock(), monotonic=HANDS.clock, perf_counter=HANDS.clock, sleep=HANDS.wait)
    vars(pygame.time).update(Clock=Clock, wait=wait, delay=wait, set_timer=HANDS.set_timer)
    vars(pygame.time).update(get_ticks=lambda: int(HANDS.clock() * 1000))
    vars(pygame.display).update(flip=HANDS.show, update=HANDS.show, set_mode=plain_window)
    vars(pygame.event).update({name: polling(vars(pygame.event)[name]) for name in ("get", "poll", "pump")})
    vars(pygame.event).update(wait=wait_for_event)
    vars(pygame.key).update(get_pressed=lambda: keys(HANDS.down))
    vars(pygame.key).update(get_just_pressed=lambda: keys(HANDS.down - HANDS.was_down))
    vars(pygame.key).update(get_just_released=lambda: keys(HANDS.was_down - HANDS.down))
    vars(pygame.mouse).update(get_pos=lambda: HANDS.pointer, get_pressed=mouse, set_cursor=Silence)
    vars(pygame.transform).update({name: sparing(vars(pygame.transform)[name]) for name in ("scale", "smoothscale")})
    vars(pygame).update(Clock=Clock)
    silence = Silence()
    quiet = [name for name, value in vars(pygame.mixer).items() if callable(value) and name[0].islower()]
    vars(pygame.mixer).update({name: getattr(silence, name) for name in quiet})
    vars(pygame.mixer).update(Sound=Silence, Channel=Silence, music=silence)


def launch(script: str, folder: str) -> None:
    script = os.path.abspath(script)
    sys.argv = [script]
    sys.path.insert(0, os.path.dirname(script))
    with open(script, "rb") as file:
        is_in_package = re.search(rb"(?m)^from \.", file.read())
    module = os.path.relpath(script)[: -len(".py")].replace(os.sep, ".")
    os.chdir(folder)
    if is_in_package:
        runpy.run_module(module, run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(script, run_name="__main__")


HANDS = Hands()
install()
try:
    launch(*sys.argv[1:])
except SystemExit:
    pass
except BaseException:  # noqa: BLE001 - it is printed, as Python would
    sys.excepthook(*sys.exc_info())
sys.stderr.flush()
HANDS.frames.close()
os._exit(1)
