// What the bot tells a page. Only types: `frames.py` makes these, and `messages.py` reads replies.

/** @typedef {string} Card Such as "10S". */
/** @typedef {Card[]} Pair The attack, and the defence once there is one. */
/** @typedef {"attacks" | "defends" | "takes" | "out" | "fool"} Role */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} cards
 * @property {Role | null} role
 * @property {number | null} side
 * @property {boolean} away
 * @property {boolean} computer
 */

/** @typedef {{seat: number, left: number, allowed: number, runs: boolean}} Clock In seconds. */

/**
 * @typedef {object} PastBout
 * @property {number} bout
 * @property {Pair[]} pairs
 * @property {number[]} authors
 * @property {number} defender
 * @property {boolean} taken
 * @property {string} story
 */

/**
 * @typedef {object} Result
 * @property {string[]} verdict
 * @property {string} own How the reader did.
 * @property {string} series
 * @property {string[]} tallies
 * @property {string} call Who is in for a rematch, or how a tournament goes on.
 * @property {boolean} replay
 * @property {boolean} rematch
 * @property {boolean} decline
 * @property {boolean} accepted
 * @property {number | null} deal The rematch's table, if the reader may deal it without the rest.
 */

/**
 * @typedef {object} State
 * @property {"state"} type
 * @property {number} frame
 * @property {number} table
 * @property {string} language
 * @property {string} title
 * @property {string} rules
 * @property {number | null} you The reader's seat, unless they only watch.
 * @property {string | null} standing
 * @property {boolean} solo
 * @property {boolean} hint
 * @property {boolean} reacts
 * @property {Seat[]} seats
 * @property {Clock[]} clocks
 * @property {Card} trump
 * @property {number} stock
 * @property {number} discard
 * @property {number} bout
 * @property {number} defender
 * @property {Pair[]} pairs
 * @property {number[]} authors Who laid each attack.
 * @property {PastBout | null} last
 * @property {Card[]} hand
 * @property {string[]} moves Such as "beat 8S 10S".
 * @property {string | null} task Set while the game waits for the reader.
 * @property {string[]} stop The question before stopping. Empty if the game cannot be stopped.
 * @property {string} giveUp The same before giving up.
 * @property {string} take
 * @property {string} pass
 * @property {{label: string, on: boolean} | null} ahead Passing in advance, if that is on offer.
 * @property {string} prompt
 * @property {string} tip
 * @property {string[]} news
 * @property {string[]} votes
 * @property {string} partners
 * @property {Result | null} result
 */

/** @typedef {{table: number, ticket: string, title: string, names: string, waits: boolean}} Listed */

/**
 * @typedef {object} Position A moment of a finished game.
 * @property {string} trump
 * @property {Pair[]} pairs
 * @property {{name: string, role: Role | null, cards: number, hand: Card[]}[]} seats
 * @property {Record<Card, "spent" | "played" | "better">} marks
 */

/** @typedef {{heading: string, lines: string[], position: Position | null}} Leaf */

/**
 * @typedef {object} Answer
 * @property {"done" | "refused" | "later"} type After "later", the request is sent again.
 * @property {string} id
 * @property {string} [text]
 * @property {string} [move]
 * @property {Leaf[]} [pages]
 * @property {Listed[]} [tables]
 */

/** @typedef {{type: "welcome", language: string, tables: Listed[]}} Welcome */
/** @typedef {{type: "tables", tables: Listed[]}} Tables */
/** @typedef {{type: "reaction", seat: number, emoji: string}} Reaction */
/** @typedef {{type: "farewell", text: string, retry: boolean}} Farewell */
/** @typedef {State | Answer | Welcome | Tables | Reaction | Farewell | {type: "alive"}} Frame */

export {};
