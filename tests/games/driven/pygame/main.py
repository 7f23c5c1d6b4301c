"""A title, then a room with a low ceiling, a wall on each side and a frog that hops by itself."""

import pygame

GRAVITY = 900
JUMP_SPEED = 300
SPEED = 120
FLOOR, CEILING, LEFT, RIGHT = 200, 155, 70, 140
boost = 1.0


def title(clock: pygame.time.Clock) -> None:
    while not any(
        event.type == pygame.KEYDOWN and event.key == pygame.K_RETURN for event in pygame.event.get()
    ):
        pygame.display.flip()
        clock.tick(15)


def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode((320, 240))
    clock = pygame.time.Clock()
    title(clock)
    frog, frog_speed = pygame.Vector2(300, FLOOR), 0.0
    at_x, at_y, speed, since_floor = 100.0, FLOOR - 10.0, 0.0, 0
    while True:
        dt = clock.tick(60) / 1000
        for event in pygame.event.get():
            if event.type == pygame.KEYDOWN and event.key == pygame.K_x and since_floor < 6:
                speed, since_floor = -JUMP_SPEED * boost, 99
        frog_speed = -200 if frog.y >= FLOOR else frog_speed + 900 * dt
        frog.y = min(frog.y + frog_speed * dt, FLOOR)
        keys = pygame.key.get_pressed()
        if keys[pygame.K_d]:
            at_x = min(at_x + SPEED * dt, RIGHT)
        if keys[pygame.K_a]:
            at_x = max(at_x - SPEED * dt, LEFT)
        at_y += speed * dt
        speed, since_floor = speed + GRAVITY * dt, since_floor + 1
        if at_y >= FLOOR:
            at_y, speed, since_floor = FLOOR, 0.0, 0
        if at_y < CEILING:
            at_y, speed = CEILING, 0.0
        screen.fill("white", (at_x, at_y - 8, 8, 8))
        pygame.display.flip()


main()
