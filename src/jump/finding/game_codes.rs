//! The findings about a whole game.

use super::Code;

pub static ALL: &[&Code] = &[&UNSURE, &GAME_DIFFERS, &DRILL_FAILS, &NEEDS_CODE, &SIDE_EFFECT];

pub static UNSURE: Code = Code {
    name: "import-unsure",
    cause: "Something in the game could not be read or run, so its real jump or run may differ \
        from the one shown. The message says what, and where.",
    cure: "Let the game's own engine settle it: `hangtime measure`, or E in the workbench. Or do as \
        the message says, or play the game with a probe or a logger, and let Watch measure it.",
};

pub static GAME_DIFFERS: Code = Code {
    name: "game-differs",
    cause: "The game's hangtime.toml states a value that its scripts do not give. Either a change \
        is waiting in the file, or the scripts were edited after it was saved. The scripts are \
        what is judged.",
    cure: "Write a waiting change into the game with `hangtime apply PROJECT`, or take the game's \
        numbers with `hangtime import PROJECT -o hangtime.toml --force`. If the file is right and \
        the scripts were misread, list the knob under `override` in `[import]`.",
};

pub static DRILL_FAILS: Code = Code {
    name: "drill-fails",
    cause: "The game's own script breaks a rule of its controller: a second press launches again \
        inside coyote time, a buffered tap is never cut, or a window is not as long as its number.",
    cure: "`hangtime drills PROJECT` lists each rule. Use up coyote time and the buffer when a jump \
        starts, and test whether the button is still down when a buffered jump launches.",
};

pub static NEEDS_CODE: Code = Code {
    name: "needs-code",
    cause: "No number in the game gives this knob its value, so what is shown for it is our own \
        controller's, and neither `apply` nor the probe can give it to the game.",
    cure: "Add the mechanic to the script, or give the value a plain number of its own. If it has \
        one that was not found, name it with --map.",
};

pub static SIDE_EFFECT: Code = Code {
    name: "side-effect",
    cause: "The only numbers that make this change also move something that is not the player, or \
        cost the player a move.",
    cure: "Give the player a number of its own, or ask for a change that leaves that one alone, as a \
        height leaves gravity. If it is what you want, `hangtime apply --accept` writes it.",
};
