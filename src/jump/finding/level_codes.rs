//! The findings about named ledges and about maps.

use super::Code;

pub static ALL: &[&Code] = &[
    &LEDGE_OUT_OF_REACH,
    &LEDGE_TIGHT,
    &GATE_IN_REACH,
    &GATE_IGNORES_WALLS,
    &GOAL_NOT_FOUND,
    &GOAL_UNSURE,
    &PICKUP_NOT_FOUND,
    &SKIPPED_NEAR_ROUTE,
    &ROUTE_FAILS,
    &OUT_OF_BUDGET,
    &TIGHT_JUMP,
    &TIGHT_ROUTE,
    &TRAP,
    &SURFACES_NOT_FOUND,
    &BAD_START,
    &SNUG_CORRIDOR,
    &JUMP_BROKE,
    &REACH_LOST,
    &REACH_GAINED,
    &JUMP_HARDER,
    &JUMP_EASIER,
];

pub static LEDGE_OUT_OF_REACH: Code = Code {
    name: "ledge-out-of-reach",
    cause: "A [[ledge]] in the tuning file is higher or further than the stepped jump gets with \
        the moves that it allows, even from the last pixel of the edge.",
    cure: "Jump higher, stay up longer or run faster. If the level has changed, change the ledge.",
};

pub static LEDGE_TIGHT: Code = Code {
    name: "ledge-tight",
    cause: "A [[ledge]] can be reached, but it is less than half a tile under the apex or less \
        than a tile short of the reach. Many players will miss it.",
    cure: "Give the jump more room, or mark the ledge `optional = true` if it is off the critical \
        path.",
};

pub static GATE_IN_REACH: Code = Code {
    name: "gate-in-reach",
    cause: "A level's gate can be reached, or a [[ledge]] with `reachable = false` can with the \
        moves that it allows. So players can skip whatever it guards.",
    cure: "Jump lower or shorter, or move the gate. If a ledge is meant to open with the double \
        jump, give it `moves = \"coyote\"`.",
};

pub static GATE_IGNORES_WALLS: Code = Code {
    name: "gate-ignores-walls",
    cause: "Ledges are judged in open air. What a wall jump adds depends on the walls nearby, \
        which only a map can say.",
    cure: "Run `hangtime level MAP --gate COL,ROW`.",
};

pub static GOAL_NOT_FOUND: Code = Code {
    name: "goal-not-found",
    cause: "The search tried every position and speed that it tells apart, and none touched the \
        goal. That is no proof: a pixel-perfect trick, or something that the map reader \
        skipped, may still get there.",
    cure: "Look at where the reached surfaces end, then lower that ledge, narrow that gap or \
        strengthen the jump.",
};

pub static GOAL_UNSURE: Code = Code {
    name: "goal-unsure",
    cause: "The search found no route to the goal, but the level holds something that is not \
        modelled and that may open the way: a door, a platform on an unknown path, or a spring, \
        a ladder or water whose move is off. Or its only route goes through an enemy.",
    cure: "Turn the move on, or correct the level once in the tuning file, as in [level] \
        ignore = \"Door\". A comparison with --against still holds for all that is reached.",
};

pub static PICKUP_NOT_FOUND: Code = Code {
    name: "pickup-not-found",
    cause: "The search found no way to touch these pick-ups. Some are meant for later, or need \
        something that is not modelled.",
    cure: "Nothing, unless the player is meant to collect them. Name one as a gate to keep it out \
        of reach.",
};

pub static SKIPPED_NEAR_ROUTE: Code = Code {
    name: "skipped-near-route",
    cause: "A route passes within a tile of something that the search leaves out, such as a \
        teleporter. In the game it may stop the player, or move it.",
    cure: "Say what it is in the tuning file, as in [level] hazard = \"Saw\" or ignore = \"Sign\".",
};

pub static SNUG_CORRIDOR: Code = Code {
    name: "snug-corridor",
    cause: "The body is exactly as tall as a corridor. The simulation walks through it, but Godot \
        keeps a safe margin of 0.08 px around a body, and so stops it at the mouth.",
    cure: "Make the collision shape a pixel shorter, or the corridor taller.",
};

pub static OUT_OF_BUDGET: Code = Code {
    name: "out-of-budget",
    cause: "The search stopped at its limit of work or memory with places still to try, so what \
        it did not find says nothing.",
    cure: "Raise --budget, or put --start near the place in question.",
};

pub static TIGHT_JUMP: Code = Code {
    name: "tight-jump",
    cause: "A jump on the route to a goal lands less than half a tile under the apex, or less \
        than a tile short of the reach. The search prefers routes without such jumps, and found \
        no way round this one.",
    cure: "Lower the ledge, narrow the gap, add a step, or give the jump more room.",
};

pub static TIGHT_ROUTE: Code = Code {
    name: "tight-route",
    cause: "The route's buttons fail for a body that is 1/64 of a tile bigger or smaller, jumps \
        that much higher or lower, or meets a corner in another order. Engines differ from the \
        simulation by that much. The search prefers routes with a margin, and found none.",
    cure: "Play that place in your game. If it is hard there too, move the ledge or widen the way.",
};

pub static TRAP: Code = Code {
    name: "trap",
    cause: "The player can get to this place, it holds no goal, and a second search from inside \
        it found no way out.",
    cure: "Add a step out or a hazard that respawns the player. If the level ends there, mark it \
        with a goal.",
};

pub static SURFACES_NOT_FOUND: Code = Code {
    name: "surfaces-not-found",
    cause: "The body would fit on these surfaces, but the search found no way to them. Sealed \
        rooms and scenery count too.",
    cure: "Nothing, unless the player is meant to stand there.",
};

pub static BAD_START: Code = Code {
    name: "bad-start",
    cause: "At the start the body overlaps a solid tile, or it dies before it can stand anywhere.",
    cure: "Move the start with --start COL,ROW, or check the body's size: one map tile is one of \
        the tuning's tiles.",
};

pub static JUMP_BROKE: Code = Code {
    name: "jump-broke",
    cause: "A goal is lost since the tuning given with --against, and this is the jump on its old \
        route that no longer lands.",
    cure: "Take the fix, which is the smallest change of another knob that reaches the goal again, \
        or move the ledge by what the jump misses.",
};

pub static JUMP_HARDER: Code = Code {
    name: "jump-harder",
    cause: "This jump leaves less time for its press than with the tuning given with --against. It \
        is a warning if it is the level's hardest, has lost a third of its window and is under 100 ms.",
    cure: "Give back some distance or some coyote time, or narrow the gap.",
};

pub static JUMP_EASIER: Code = Code {
    name: "jump-easier",
    cause: "This jump leaves more time for its press than with the tuning given with --against.",
    cure: "Check that it is still the challenge that it was meant to be.",
};

pub static REACH_LOST: Code = Code {
    name: "reach-lost",
    cause: "The tuning given with --against reaches these surfaces, goals or pick-ups, and the \
        search found no way to them with this one.",
    cure: "Give back some height or distance, or edit the level at the places listed.",
};

pub static REACH_GAINED: Code = Code {
    name: "reach-gained",
    cause: "This tuning reaches surfaces or goals that were not found with the one given with \
        --against. That can open a shortcut.",
    cure: "Check that the player is meant to get there.",
};

pub static ROUTE_FAILS: Code = Code {
    name: "route-fails",
    cause: "`level --prove` played the route in the game's own engine, and one jump did not land, \
        even with its press moved. The places in the message are columns and rows of the map.",
    cure: "See where the two paths part. If it is in open air, save a `hangtime measure`. If the \
        engine's body met something, the level has more than was read from it.",
};
