// What the bot tells a page. Only types: the modules beside `frames.py` make these.
// `messages.py` reads replies.

/** @typedef {string} Card Such as "10S". */
/** @typedef {Card[]} Pair The attack, and the defence once there is one. */
/** @typedef {"attacks" | "defends" | "takes" | "out" | "fool"} Role */

/**
 * @typedef {object} Seat
 * @property {number} key
 * @property {string} name
 * @property {string | null} level A computer's, in words.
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
 */

/**
 * @typedef {object} Result
 * @property {string[]} verdict
 * @property {Card[][]} left By seat, if the game was played out.
 * @property {[number, number] | null} epaulettes Who wears them, and how many.
 * @property {number[]} in The seats that want a rematch.
 * @property {Proof | null} proof
 * @property {{table: number, seal: string} | null} next The rematch's lobby.
 * @property {{label: string, level: string} | null} ladder The next level, after a first win.
 * @property {boolean} alone It was a game against the computer.
 * @property {boolean} safe It counted for the reader, who is not the fool.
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

/** @typedef {{type: string} & Record<string, unknown>} Request */

/**
 * @typedef {object} LobbySeat
 * @property {number} key
 * @property {string} name
 * @property {string | null} level
 * @property {string} notes
 * @property {number | null} side
 * @property {boolean} awaited
 */

/**
 * @typedef {object} Lobby
 * @property {LobbySeat[]} seats
 * @property {boolean} seated
 * @property {boolean} held The reader's own seat waits for Start.
 * @property {number} most
 * @property {string} terms
 * @property {string} advice
 * @property {string | null} invitation The link.
 * @property {string | false} seeks The game for which an opponent is sought.
 * @property {string} closed Why, once it is.
 * @property {[string, string][]} levels
 */

/** @typedef {{name: string, value: string, help: string, choices: [string, string][]}} HouseRule */

/**
 * @typedef {object} Table A lobby has `house` and `offers`, and a game has what follows them.
 * @property {"state"} type
 * @property {number} frame
 * @property {number} table
 * @property {string} language
 * @property {string} title
 * @property {string} seal
 * @property {Lobby | null} lobby
 * @property {HouseRule[]} house
 * @property {Request[]} offers
 * @property {string} rules
 * @property {number | null} you The reader's seat, unless they only watch.
 * @property {string | null} standing
 * @property {string | null} hall The ticket of its tournament's page.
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
 * @property {string} take
 * @property {string} pass
 * @property {{label: string, on: boolean} | null} ahead Passing in advance, if that is on offer.
 * @property {string} prompt
 * @property {string} tip
 * @property {string} story Of the last bout.
 * @property {string[]} news
 * @property {string[]} votes
 * @property {string} partners
 * @property {Result | null} result
 * @property {Practice} [practice]
 */

/**
 * @typedef {object} Practice What only a puzzle's table has, or that of a mistake tried again.
 * @property {string} subject
 * @property {string} attempt
 * @property {Card[] | null} open The opponent's hand.
 * @property {boolean} [solved]
 * @property {string} unfit For a card that cannot be played.
 * @property {number | null} review The table whose review it is from.
 * @property {{name: string, label: string, request: object}[]} keys
 */

/**
 * @typedef {object} Listed One of the reader's tables.
 * @property {number} table
 * @property {string} ticket
 * @property {string} title
 * @property {string} names
 * @property {string} state
 * @property {boolean} waits For the reader.
 * @property {boolean} rematch The reader is asked to it.
 * @property {boolean} seeks It is a search for an opponent.
 * @property {boolean} urgent It is a game among people, on a short clock.
 */

/** @typedef {{text: string, ticket: string}} Entered One of the reader's tournaments. */
/** @typedef {{tables: Listed[], tournaments: Entered[]}} Agenda */

/**
 * @typedef {object} Hall A tournament's page.
 * @property {"hall"} type
 * @property {number} tournament
 * @property {string} title
 * @property {string} heading
 * @property {string} rules
 * @property {string[]} progress A time stands in braces, as its form and its seconds.
 * @property {boolean} scored
 * @property {[number, number | string, string, number, number, string][]} rows Each entrant's key,
 *   place or medal, name, points, times as the fool, and a note.
 * @property {{title: string, names: string, keys: number[], ticket: string}[]} tables
 * @property {number | null} you The reader's key.
 * @property {{type: string, label: string}[]} offers
 */

/**
 * @typedef {object} Settings
 * @property {boolean} four_colours
 * @property {boolean} by_suit
 * @property {"calm" | "normal" | "quick"} speed
 * @property {boolean} sound
 * @property {boolean} reactions
 * @property {boolean} auto_pass
 * @property {boolean} may_be_asked
 */

/** @typedef {{secret: string, cut: string, size: number, attempt: number}} Proof */
/** @typedef {{name: string, table: number, key: number}} Friend By a seat of a past game. */
/** @typedef {{title: string, rating: string, history: number[]}} Rating */
/** @typedef {[string, number, number, number]} Score A name, games, and those ahead and behind. */
/** @typedef {{honours: string[], ratings: Rating[], levels: Score[], friends: Score[]}} Profile */
/** @typedef {{table: number, about: string, how: string, result: string}} PastGame */
/** @typedef {{games: PastGame[], older: number | null}} Past */

/**
 * @typedef {object} Questions Each is empty unless it is on offer.
 * @property {string[]} stop
 * @property {string[]} giveUp
 * @property {string[]} kick
 * @property {[string, number][]} kicks Names and seat keys.
 */

/**
 * @typedef {object} Position A moment of a finished game.
 * @property {string} trump
 * @property {Pair[]} pairs
 * @property {{name: string, role: Role | null, cards: number, hand: Card[]}[]} seats
 * @property {Record<Card, "spent" | "played" | "better">} marks
 */

/** @typedef {{heading: string, lines: string[], position: Position | null, subject?: string}} Leaf */

/**
 * @typedef {object} Answer
 * @property {"done" | "refused" | "later"} type After "later", the request is sent again.
 * @property {string} id
 * @property {string} [text]
 * @property {string} [move]
 * @property {Leaf[]} [pages]
 * @property {Table[]} [steps]
 * @property {string} [ticket] Of the table that it has led to.
 * @property {Questions} [questions]
 * @property {Profile} [me]
 * @property {Past} [past]
 * @property {Friend[]} [friends]
 * @property {string[]} [lines]
 * @property {Listed[]} [tables]
 * @property {Entered[]} [tournaments]
 */

/** @typedef {{language: string, beat: number, settings: Settings, reachable: boolean}} Person */
/** @typedef {{type: "welcome"} & Person & Agenda} Welcome */
/** @typedef {{type: "unseated", removed: boolean}} Unseated */
/** @typedef {{type: "tables"} & Agenda} Tables */
/** @typedef {{type: "reaction", seat: number, emoji: string}} Reaction */
/** @typedef {{type: "farewell", text: string, retry: boolean}} Farewell */
/** @typedef {Welcome | Tables | Unseated | Reaction | Farewell | {type: "alive"}} Notice */
/** @typedef {Table | Hall | Answer | Notice} Frame */

export {};
