// What the server sends. scene/parts.py and table/views/seat.py say what each field means.

/**
 * @typedef {[number, number]} Point
 * @typedef {[number, number, number, number]} Box
 * @typedef {{rule: string, text: string, value: number | null}} Reason
 * @typedef {{role: string, action: Record<string, unknown>, overruled?: boolean}} Decision
 * @typedef {{title: string, bars: {label: string, chance: number, tone: string}[]}} Chart
 * @typedef {{title: string, terms: Reason[]}} Sum
 * @typedef {{id: string, label: string, detail: string}} Tool
 * @typedef {{name: string, faces: number[]}} Die
 * @typedef {{die: string, value: number}} Face
 * @typedef {{selected: string, tool: string, view: string}} Focus
 * @typedef {{at: Point, figure: string}} Spot
 * @typedef {{choice: Choice, figure: string, target: string, path: Point[], pieces: string[]}} Advice
 * @typedef {Spot & {name: string, view: string}} Ping
 * @typedef {{text: string, yours: boolean, answers: [string, string], goes: string[]}} Proposal
 * @typedef {Record<string, Record<string, unknown>>} Tables Own rules as they are written.
 * @typedef {{id: string, title: string, default: number, low: number, high: number, step: number}} Setting
 * @typedef {{label: string, filled: number, size: number, tone: string, shape: string}} Track
 */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"text" | "number" | "select" | "file"} kind
 * @property {string | number} value
 * @property {[string, string][]} [options]
 * @property {number | null} [low]
 * @property {number | null} [high]
 */

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {Decision[]} decisions
 * @property {string} detail
 * @property {Sum[]} sums
 * @property {Chart[]} charts
 * @property {Field[]} fields
 * @property {string} tone
 * @property {string} key
 * @property {boolean} [changes_only]
 * @property {string} [needs]
 */

/**
 * @typedef {object} Piece
 * @property {string} id
 * @property {string | null} art Null when it has not changed.
 * @property {Point} at
 * @property {string} name
 * @property {number} radius
 * @property {boolean} selectable
 * @property {string[]} [state]
 * @property {string} [plate]
 * @property {boolean} [is_figure]
 */

/**
 * @typedef {object} Sheet
 * @property {string} id
 * @property {string} title
 * @property {string} subtitle
 * @property {string} figure
 * @property {string} portrait
 * @property {Track[]} tracks
 * @property {[string, string][]} stats
 * @property {string[]} lines
 * @property {string} picture
 * @property {Choice[]} choices
 * @property {boolean} open
 * @property {boolean} faded
 */

/**
 * @typedef {object} Scene
 * @property {Box} box
 * @property {(string | null)[]} layers Null for one that has not changed.
 * @property {Piece[]} pieces
 * @property {string} status
 * @property {string} selected
 * @property {string} prompt
 * @property {Face[]} dice
 * @property {Choice[]} choices
 * @property {Tool[]} tools
 * @property {(Sheet | string)[]} sheets One that has not changed comes as its id.
 * @property {string} coach
 * @property {string} backdrop
 * @property {number} step
 * @property {boolean} squares
 * @property {number} [least_step]
 * @property {string} ruler
 * @property {boolean} waypoints
 * @property {boolean} rings
 * @property {Tool[]} views
 * @property {{label: string, filename: string, text: string}[]} downloads
 * @property {Shop | null} shop
 */

/**
 * @typedef {{title: string, text: string, price: string, refusal: string, choices: Choice[]}} Ware
 * @typedef {{title: string, wares: Ware[], note: string, open: boolean}} Shelf
 * @typedef {{sheet: Sheet, purse: string, shelves: Shelf[], warnings: string[]}} Customer
 * @typedef {{title: string, text: string, party: string[], customers: Customer[]}} Shop
 */

/**
 * @typedef {object} Preview
 * @property {string} title
 * @property {Choice[]} choices
 * @property {Reason[]} objections
 * @property {Sum[]} sums
 * @property {Chart[]} charts
 * @property {string[]} lines
 * @property {string[]} warnings
 * @property {string} overlay
 * @property {string} picture
 */

/**
 * @typedef {object} LogLine
 * @property {string} kind
 * @property {string} text
 * @property {Reason[]} reasons
 * @property {Face[]} dice
 * @property {string} figure
 * @property {string} target
 * @property {number} amount
 * @property {Point[]} path
 * @property {string} only
 * @property {string} [why]
 * @property {boolean} [theirs] It follows from an opponent's decision.
 */

/**
 * @typedef {object} Question
 * @property {string} who
 * @property {boolean} yours
 * @property {string} text
 * @property {string} [topic]
 * @property {[string, string][]} [orders]
 * @property {Die[]} [dice]
 */

/**
 * @typedef {object} SeatLine
 * @property {string} id
 * @property {string} name
 * @property {string} bot
 * @property {string[]} roles
 * @property {boolean} present
 * @property {boolean} asked
 * @property {boolean} referee
 */

/**
 * @typedef {{title: string, before: string, again: boolean}} Chapter
 * @typedef {{said: string[], roster: string[], result: string | null, next: Chapter | null}} After
 * @typedef {Chapter & {game: number, said: string[], after: After | null}} Campaign
 */

/**
 * @typedef {object} View
 * @property {string} id
 * @property {string} stamp
 * @property {string} title
 * @property {string} game
 * @property {string[]} switches
 * @property {Record<string, number>} settings
 * @property {string} seat
 * @property {string} side
 * @property {string[]} sides
 * @property {Focus} focus
 * @property {Scene} scene
 * @property {Question | null} question
 * @property {boolean} anew The log starts afresh.
 * @property {number} log_from
 * @property {LogLine[]} log
 * @property {Record<string, string>} pictures
 * @property {{winner: string | null, text: string} | null} ending
 * @property {string} closed
 * @property {string} fault
 * @property {SeatLine[]} seats
 * @property {Record<string, string>} orders
 * @property {number} pace
 * @property {Campaign | null} campaign
 * @property {boolean} plays
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {boolean} paused
 * @property {string[]} own_rules
 * @property {boolean} needs_consent
 * @property {{text: string, dice: Die[], faces: number[]} | null} last_roll
 * @property {Proposal | null} proposal
 * @property {[string, string, boolean][]} chat
 * @property {boolean} hushed
 * @property {number} talk_seconds
 * @property {number | null} seconds_left
 * @property {Ping[]} pings
 */

/**
 * @typedef {object} Rule
 * @property {string} id
 * @property {string} title
 * @property {string} kind
 * @property {string} label
 * @property {string} text
 * @property {string[]} readings
 * @property {string} source
 * @property {string} [summary] Only a switch has this, `needs` and `settings`.
 * @property {string[]} [needs]
 * @property {Tables} [tables] Of an own switch that the scenario does not have yet.
 * @property {Setting[]} [settings]
 */

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {string} game
 * @property {string} title
 * @property {string} summary
 * @property {boolean} lesson
 * @property {boolean} own
 * @property {string} picture
 * @property {{id: string, side: string, title: string}[]} roles
 * @property {string[]} switches
 * @property {Record<string, number>} settings
 * @property {Rule[]} own_rules
 * @property {Field[]} options
 * @property {string} [error]
 */

/**
 * @typedef {object} Catalog
 * @property {string} id
 * @property {string} title
 * @property {string} summary
 * @property {string} gm
 * @property {Record<string, string>} sides
 * @property {Card[]} cards
 * @property {Card[]} campaigns
 */

export {};
