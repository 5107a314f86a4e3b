/**
 * The shapes that Python sends (table/frame.py and table/sitting.py build them).
 * A card is its code, such as "10H". A move is a card, "8S>H", "draw" or "pass".
 *
 * @typedef {"S" | "H" | "C" | "D"} Suit
 * @typedef {"long-suit" | "action" | "house"} GameName
 * @typedef {"person" | "computer" | "empty"} Occupant
 *
 * @typedef {object} Rules
 * @property {number | null} hand_size
 * @property {number | null} draw_limit
 * @property {boolean} free_draw
 * @property {boolean} may_keep
 * @property {number} reshuffles
 * @property {string | null} draw_two
 * @property {boolean} drawn_two_plays
 * @property {string | null} reverse
 * @property {string | null} skip
 * @property {number | null} target
 *
 * @typedef {object} GameEvent
 * @property {"play" | "draw" | "penalty" | "pass" | "reshuffle"} kind
 * @property {number} seat
 * @property {string | null} card null if the viewer may not see it
 * @property {Suit} suit
 * @property {number} owed
 * @property {boolean} clockwise
 *
 * @typedef {object} Result
 * @property {number[]} winners
 * @property {boolean} blocked
 * @property {string[][]} hands
 * @property {number[][]} points for each card of each hand
 *
 * @typedef {object} Standing
 * @property {number[][]} scores by round, then by seat
 * @property {number[]} totals
 * @property {number} dealer
 * @property {number[]} winners of the match; empty until it is over
 *
 * @typedef {object} Blame
 * @property {string | null} variable what the notebook calls the bot
 * @property {{function: string, number: number, text: string} | null} line the one that raised
 *
 * @typedef {object} Round
 * @property {number} deal differs from round to round
 * @property {Rules} rules
 * @property {{chair: number, name: string, person: boolean}[]} seats
 * @property {number} viewer the seat at the bottom of the screen
 * @property {string[]} hand the viewer's; empty while it is covered
 * @property {number[]} counts
 * @property {string[]} pile top card last
 * @property {Suit} suit
 * @property {number} stock
 * @property {number} owed
 * @property {boolean} clockwise
 * @property {number | null} turn
 * @property {string[]} moves the viewer's legal moves
 * @property {Suit} longestSuit
 * @property {number} eventCount
 * @property {GameEvent[]} events since the frame before
 * @property {GameEvent | null} lastEvent
 * @property {Result | null} result
 * @property {Standing} standing
 * @property {string | null} fault what the bot whose turn it is did wrong
 * @property {Blame | null} blame more about a fault, in a notebook
 * @property {{seat: number, text: string}[] | null} prints the latest by bots from Python, oldest
 *   first; null until there are any
 * @property {boolean} thinking a bot from Python has been asked, and has yet to answer
 * @property {string[][] | null} hands every seat's, where they lie face up
 *
 * @typedef {object} Frame
 * @property {number} revision
 * @property {{occupant: Occupant, name: string, guest: boolean}[]} chairs for the next deal; a
 *   guest is a bot that was passed in from Python
 * @property {GameName} game of the next deal
 * @property {{"long-suit": Rules, action: Rules, house: Rules | null}} games
 * @property {boolean} takeTurns
 * @property {Partial<Record<GameName, {played: number, won: number}>>} results
 * @property {number} levelStep how far the game just ended moved the computers' level
 * @property {string | null} notice trouble with saving
 * @property {{game: GameName, players: number, round: number} | null} offer a game to resume
 * @property {Round | null} round
 * @property {import("./study-types.js").Study} study
 * @property {boolean} awaitsToken
 * @property {boolean} underVoila there is no cell to run again
 *
 * @typedef {string | DataView<ArrayBuffer>} Design a built-in one's name, or a picture
 *
 * @typedef {object} Settings
 * @property {string[]} names by chair
 * @property {Design[]} avatars by chair
 * @property {"relaxed" | "normal" | "fast" | "instant"} speed
 * @property {number} level of the table's own computers
 * @property {boolean} level_pinned
 * @property {boolean} sound
 * @property {string} card_face
 * @property {Design} card_back
 * @property {Design} background
 * @property {Record<string, Design>} _pictures each setting's latest, in use or not; an avatar's is
 *   under "avatars/0" and so on
 */

export {};
