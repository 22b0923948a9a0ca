/* durak_bot/computer/position.py in C. A test holds the two to the same plays and results. */
#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Cards;

enum { RANKS = 13, FIRST_TRUMP = 39, HAND_SIZE = 6, MOST_SEATS = 8, MOST_PLAYS = 200 };
enum { TAKES_FOR_A_DRAW = 50 };
enum { ATTACK, BEAT, TRANSFER, SHOW, TAKE, PASS };
enum { ALL, NEIGHBOURS, NOBODY };

#define PLAIN ((1ULL << FIRST_TRUMP) - 1)
#define TRUMPS (((1ULL << RANKS) - 1) << FIRST_TRUMP)
#define FIRST_SUIT (PLAIN / 7)
#define EACH(card, cards) for (Cards rest = (cards), card; (card = rest & -rest); rest ^= card)

typedef struct {
    int players, deck_size, transfer, show_trump, throwers, teams, first_cap, draws;
} Table;

typedef struct {
    int kind;
    Cards cards, beaten;
} Play;

typedef struct {
    const Table *rules;
    const Cards *stock; /* drawn from the end */
    Cards hands[MOST_SEATS], table, unbeaten, fitting, shown_trumps, seen_by_all;
    int stock_size, holders, mover, attacker, defender, attacks, cap, taking, passed;
    int bout, takes_in_a_row, is_over;
} Position;

static inline int least(int a, int b) { return a < b ? a : b; }
static inline int most(int a, int b) { return a > b ? a : b; }
static inline int count(Cards cards) { return __builtin_popcountll(cards); }
static inline int bit_length(Cards cards) { return cards ? 64 - __builtin_clzll(cards) : 0; }

/* This and the next two go by the dearest card of a set. */
static inline int rank_of(Cards cards) {
    int bit = bit_length(cards) - 1;
    return bit < FIRST_TRUMP ? bit / 3 : bit - FIRST_TRUMP;
}

static inline Cards same_rank(Cards cards) {
    return cards ? 7ULL << 3 * rank_of(cards) | 1ULL << (FIRST_TRUMP + rank_of(cards)) : 0;
}

static inline Cards beaters_of(Cards cards) {
    int bit = bit_length(cards) - 1;
    return cards ? (TRUMPS | FIRST_SUIT << bit % 3) & -(2ULL << bit) : 0;
}

static inline Cards deck_of(int size) {
    int missing = RANKS - size / 4;
    return (PLAIN & PLAIN << 3 * missing) | (TRUMPS & TRUMPS << missing);
}

static inline bool are_opponents(const Position *p, int one, int other) {
    return p->rules->teams ? (one ^ other) & 1 : one != other;
}

static inline int next_holder(const Position *p, int seat) {
    int later = p->holders & -(2 << seat);
    return __builtin_ctz(later ? later : p->holders);
}

static inline int defender_of(const Position *p, int attacker) {
    int seat = next_holder(p, attacker);
    while (!are_opponents(p, attacker, seat)) seat = next_holder(p, seat);
    return seat;
}

static inline bool is_decided(const Position *p) {
    if (!p->rules->teams) return count(p->holders) < 2;
    return !(p->holders & 0x55) || !(p->holders & 0xAA);
}

static inline int room(const Position *p) {
    return least(p->cap - p->attacks, count(p->hands[p->defender]) - count(p->unbeaten));
}

/* Appends a play for each set of one rank, of up to `size` cards. */
static int add_sets(Play *plays, int found, int kind, Cards cards, int size) {
    EACH(card, cards) {
        Cards dearer = (rest ^ card) & same_rank(card), others = 0;
        do {
            if (count(others) < size) plays[found++] = (Play){kind, card | others, 0};
        } while (size > 1 && (others = (others - dearer) & dearer));
    }
    return found;
}

int options(const Position *p, Play *plays) {
    const Table *rules = p->rules;
    Cards hand = p->hands[p->mover];
    int found = 0;
    if (p->mover == p->defender) {
        Cards attack = p->unbeaten & -p->unbeaten;
        EACH(card, hand & beaters_of(attack)) plays[found++] = (Play){BEAT, card, attack};
        if (rules->transfer && p->table == p->unbeaten) {
            int space = count(p->hands[defender_of(p, p->defender)]) - p->attacks;
            found = add_sets(plays, found, TRANSFER, hand & p->fitting, space);
            if (rules->show_trump && space >= 0 && hand & p->fitting & TRUMPS & ~p->shown_trumps)
                plays[found++] = (Play){SHOW, 0, 0};
        }
        plays[found++] = (Play){TAKE, 0, 0};
        return found;
    }
    if (!p->table) {
        bool sets_matter = rules->transfer || rules->throwers == NOBODY;
        return add_sets(plays, 0, ATTACK, hand, sets_matter ? room(p) : 1);
    }
    found = add_sets(plays, 0, ATTACK, hand & p->fitting, 1);
    plays[found++] = (Play){PASS, 0, 0};
    return found;
}

static void draw(Position *p, int seat) {
    while (p->stock_size && count(p->hands[seat]) < HAND_SIZE)
        p->hands[seat] |= p->stock[--p->stock_size];
}

static void end_bout(Position *p) {
    bool was_taken = p->taking;
    if (was_taken) p->hands[p->defender] |= p->table;
    else p->cap = HAND_SIZE;
    p->table = p->unbeaten = p->fitting = p->attacks = p->passed = p->taking = 0;

    int seat = p->attacker;
    do {
        if (seat != p->defender) draw(p, seat);
    } while ((seat = next_holder(p, seat)) != p->attacker);
    draw(p, p->defender);
    for (seat = 0; seat < p->rules->players; seat++)
        if (!p->hands[seat]) p->holders &= ~(1 << seat);

    p->takes_in_a_row = was_taken && !p->stock_size ? p->takes_in_a_row + 1 : 0;
    if ((p->is_over = is_decided(p) || p->takes_in_a_row >= TAKES_FOR_A_DRAW)) return;
    seat = was_taken ? defender_of(p, p->defender) : p->defender;
    while (!was_taken && (!(p->holders >> seat & 1) ||
                          (p->rules->teams && are_opponents(p, seat, p->defender))))
        seat = next_holder(p, seat);
    p->mover = p->attacker = seat;
    p->defender = defender_of(p, seat);
    p->bout++;
}

static bool may_throw(const Position *p, int seat) {
    if (!(p->hands[seat] & p->fitting) || p->passed >> seat & 1) return false;
    if (p->rules->throwers == NOBODY || !are_opponents(p, seat, p->defender)) return false;
    return p->rules->throwers == ALL || seat == p->attacker || seat == defender_of(p, p->defender);
}

void make(Position *p, const Play *play) {
    p->hands[p->mover] ^= play->cards;
    p->table |= play->cards;
    p->seen_by_all |= play->cards;
    p->fitting |= same_rank(play->cards);
    p->unbeaten ^= play->kind == BEAT ? play->beaten : play->cards;
    if (play->kind != BEAT) p->attacks += count(play->cards);
    if (play->kind == BEAT || play->kind == TAKE) p->passed = 0;
    if (play->kind == TAKE) p->taking = true;
    if (play->kind == PASS) p->passed |= 1 << p->mover;
    if (play->kind == SHOW) p->seen_by_all |= p->shown_trumps |= p->fitting & TRUMPS;
    if (play->kind == TRANSFER || play->kind == SHOW) {
        p->attacker = p->defender;
        p->defender = defender_of(p, p->defender);
    }

    if (p->unbeaten && !p->taking) {
        p->mover = p->defender;
        return;
    }
    if (room(p) > 0) {
        p->mover = p->attacker;
        do {
            if (may_throw(p, p->mover)) return;
        } while ((p->mover = next_holder(p, p->mover)) != p->attacker);
    }
    end_bout(p);
}

/* As in evaluation.py, but negative while the seat's side plays on. */
float settled_risk(const Position *p, int seat) {
    if (!p->holders) return p->rules->draws ? RISK_OF_A_DRAW : !are_opponents(p, seat, p->defender);
    int side = p->rules->teams ? 0x55 << (seat & 1) : 1 << seat;
    return !(p->holders & side) ? 0 : p->is_over ? 1 : -1;
}
