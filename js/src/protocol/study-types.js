/**
 * The shapes behind the inspector, the timeline, hints and review. Python builds them in
 * table/insight. A chance is from 0 to 1, and a margin is half of a 95% interval.
 *
 * @typedef {object} Study the part of a frame that says what is switched on
 * @property {boolean} inspector it is open, so hidden cards are being sent
 * @property {boolean} hints
 * @property {boolean} reviewing
 * @property {boolean} unrated this game moves neither the level nor the record
 * @property {boolean} watching no person has a seat in the game
 * @property {Timeline | null} timeline while watching, inspecting or reviewing, but not in a what-if
 * @property {WhatIf | null} whatIf
 *
 * @typedef {object} Timeline
 * @property {number} round from 0
 * @property {number} rounds that can be looked at
 * @property {number} at how many of the round's moves have been made in the position shown
 * @property {number} length how many the round has had
 * @property {boolean} present the position shown is the game as it now stands
 * @property {boolean} canStep
 *
 * @typedef {object} WhatIf a side game, played from a position of the real one
 * @property {number} seat that the person has taken
 * @property {number} at the moves made before it branched off
 * @property {boolean} retry it came from the review, so nothing may give the answer away
 *
 * @typedef {object} SearchNode
 * @property {string} move
 * @property {number} seat that makes it
 * @property {number} visits
 * @property {number} value that seat's mean result
 * @property {SearchNode[]} children most visited first; rarely visited ones may be left out
 *
 * @typedef {object} Subject one move, and the position that it was made in
 * @property {number} number its place in the round, from 1
 * @property {number} seat
 * @property {string} move
 * @property {boolean} kept the move is "pass", and keeps a drawn card
 * @property {string | null} why null unless a bot made it at this table; a bot may also give ""
 * @property {{move: string, score: number | null}[]} candidates best first, on the bot's own scale
 * @property {SearchNode[] | null} tree the first moves of a search tree
 * @property {string[]} hand
 * @property {string[]} pile top card last
 * @property {import("./types.js").Suit} suit
 * @property {{seat: number, chances: Record<string, number>, truth: string[]}[]} beliefs about
 *   each other seat, by card
 *
 * @typedef {object} Inspection the `_inspection` trait
 * @property {{seat: number, move: string, kept: boolean, why: string | null, events: number}[]} log
 *   every move of the round; `events` is the round's `eventCount` once it has been made
 * @property {Subject | null} subject the move that led to the position shown or, in live play, the
 *   latest by a computer
 *
 * @typedef {object} Option
 * @property {string} move
 * @property {number} chance
 * @property {number} margin
 * @property {number | null} points expected in the hand when the round ends, in a match
 * @property {number} gap behind the best move, on the same deals
 * @property {number} gapMargin
 * @property {boolean} close it is not the best, but too close to it to call
 * @property {string[]} reasons
 *
 * @typedef {object} Analysis the `_hint` and `_opinion` traits, refined in place
 * @property {number} number of the move that it is about, from 1; always 0 in a hint
 * @property {"first" | "refining" | "done" | "failed"} stage "first" is the network's quick look,
 *   which stays while the engine loads: up to half a minute, the first time on a machine
 * @property {number} deals
 * @property {"round" | "match"} prize
 * @property {Option[]} moves best first; every legal move
 * @property {string} summary
 * @property {string[]} facts about the position
 *
 * @typedef {"forced" | "best" | "close" | "good" | "inaccuracy" | "mistake" | "blunder"} Grade
 *
 * @typedef {object} Graded
 * @property {number} number
 * @property {number} seat
 * @property {string} move
 * @property {boolean} kept
 * @property {Grade} grade
 * @property {number} chance after this move, on what its seat knew
 * @property {number} margin
 * @property {number} loss the chance that it gave up
 * @property {number} lossMargin
 *
 * @typedef {object} Split start + luck + play = result, and deal + draws = luck
 * @property {number} start
 * @property {number} deal
 * @property {number} draws
 * @property {number} luck
 * @property {number} play
 * @property {number} result the share of the win or, in mid-match, the chance after this round
 * @property {number} margin of luck, and so of play
 *
 * @typedef {object} Review the `_review` trait, of the timeline's round
 * @property {"loading" | "working" | "done" | "failed"} stage
 * @property {number} progress from 0 to 1
 * @property {"round" | "match"} prize
 * @property {Graded[]} moves in order, as far as they have been judged
 * @property {number[]} costliest the numbers of the inaccuracies and worse, worst first
 * @property {number[][]} truth the chances with every hand known: after 0, 1, 2… moves, then by seat
 * @property {Split[] | null} split by seat
 *
 * @typedef {object} Attempt the `_attempt` trait: a what-if's first move, once it has been made
 * @property {Graded} graded
 * @property {string | null} original the move of the real game
 * @property {Analysis} analysis the answer
 *
 * @typedef {object} Findings the traits that change apart from the frame
 * @property {Inspection | null} inspection
 * @property {Analysis | null} opinion of the subject's position
 * @property {Analysis | null} hint
 * @property {Review | null} review
 * @property {Attempt | null} attempt
 */

export {};
