/* Games of the network against itself, and what each choice should have been rated: TD(lambda).
 * Once an ending is small enough to solve, the solver's result stands in for the game's. */
#include "position.h"

#include "rows.h"

#include "network.h"

#include "habits.h"

static const float LAMBDA = 0.7f;
static const float GREEDY_SHARE = 0.1f; /* of the seats */
/* The search and the coach ask about bad plays too, so some are made. */
static const float RANDOM_PLAYS = 0.012f, SECOND_BEST_PLAYS = 0.15f, CLOSE_SECOND = 0.02f;
/* A game's choices are much alike, and playing costs less than learning. */
static const float LESSONS_KEPT = 0.7f;
static const float SOLVED_ENDINGS_PLAYED_ON = 0.4f;
enum { MOST_CARDS_TO_SOLVE = 10, MOST_POSITIONS = 1500, MOST_CHOICES = 400, MOST_BOUTS = 150 };
enum { LOSS = -1, DRAW, WIN };

typedef struct {
    uint64_t (*rows)[WORDS];
    float *targets;
    int size, capacity;
} Lessons;

typedef struct {
    uint64_t row[WORDS];
    float risk, least_risk;
} Choice;

typedef struct {
    Sums sums;
    Choice choices[MOST_CHOICES];
    int made;
    int player;
} Seat;

static uint64_t random_state;

/* From 0 up to 1, by a 64-bit linear congruence. */
static float luck(void) {
    random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (random_state >> 41) / (float)(1 << 23);
}

static int below(int limit) { return least(limit - 1, luck() * limit); }

void deal(Position *p, const Table *rules, Cards *deck) {
    int size = 0;
    EACH(card, deck_of(rules->deck_size)) deck[size++] = card;
    for (int place = 0; place < size; place++) {
        /* The trumps come last in the deck, and one of them lies under the stock. */
        int other = size - 1 - below(place ? size - place : size / 4);
        Cards card = deck[other];
        deck[other] = deck[place], deck[place] = card;
    }
    *p = (Position){.rules = rules, .stock = deck, .stock_size = size, .seen_by_all = deck[0]};
    for (int seat = 0; seat < rules->players; seat++) draw(p, seat);
    p->holders = (1 << rules->players) - 1;
    p->mover = p->attacker = below(rules->players);
    p->defender = defender_of(p, p->attacker);
    p->cap = rules->first_cap;
    p->bout = 1;
}

/* For `seat`, by alpha-beta. It means nothing if `positions_left` ends below zero. */
static int solve(const Position *p, int seat, int worst, int best, int *positions_left) {
    if (p->is_over) {
        float risk = is_decided(p) ? settled_risk(p, seat) : RISK_OF_A_DRAW;
        return risk == 0 ? WIN : risk == 1 ? LOSS : DRAW;
    }
    Play plays[MOST_PLAYS];
    int found = options(p, plays);
    for (int index = 0; index < found && worst < best && --*positions_left >= 0; index++) {
        Position next = *p;
        make(&next, plays + index);
        int result = solve(&next, seat, worst, best, positions_left);
        if (p->mover == seat) worst = most(worst, result);
        else best = least(best, result);
    }
    return p->mover == seat ? worst : best;
}

static void learn(Seat *seat, float outcome, Lessons *lessons) {
    for (float target = outcome; seat->made;) {
        const Choice *choice = seat->choices + --seat->made;
        if (luck() < LESSONS_KEPT && lessons->size < lessons->capacity) {
            memcpy(lessons->rows[lessons->size], choice->row, sizeof choice->row);
            lessons->targets[lessons->size++] = target;
        }
        /* Counted from the best play, so that exploring is not held against earlier choices. */
        target = fminf(1, fmaxf(0, choice->least_risk + LAMBDA * (target - choice->risk)));
    }
}

/* Whether the position is a lead that could be solved. Both seats have then learned from it. */
static bool learn_from_proof(const Position *p, Seat *seats, Lessons *lessons) {
    if (p->table || p->stock_size || count(p->holders) != 2) return false;
    if (seats[p->attacker].player != LEARNER || seats[p->defender].player != LEARNER) return false;
    if (count(p->hands[p->attacker] | p->hands[p->defender]) > MOST_CARDS_TO_SOLVE) return false;
    int positions_left = MOST_POSITIONS;
    int result = solve(p, p->attacker, LOSS, WIN, &positions_left);
    if (positions_left < 0) return false;
    for (int seat = 0; seat < p->rules->players; seat++) {
        if (settled_risk(p, seat) >= 0) continue;
        bool loses = (result == WIN) == are_opponents(p, seat, p->attacker);
        learn(seats + seat, result == DRAW ? RISK_OF_A_DRAW : loses, lessons);
    }
    return true;
}

static int choose(
    const Network *network, const Position *p, const Play *plays, int found, Seat *seat
) {
    if (seat->player == GREEDY) return greedy(p, plays, found);
    if (seat->player == NORMAL) return like_normal(p, plays, found);
    uint64_t rows[MOST_PLAYS][WORDS];
    float risks[MOST_PLAYS];
    int best = 0, second = 1;
    for (int index = 0; index < found; index++) {
        describe(p, plays + index, rows[index]);
        risks[index] = risk_of(network, &seat->sums, rows[index]);
        if (risks[index] < risks[best]) second = best, best = index;
        else if (index > 1 && risks[index] < risks[second]) second = index;
    }
    float roll = luck();
    bool tries_second = roll < SECOND_BEST_PLAYS && risks[second] - risks[best] < CLOSE_SECOND;
    int chosen = roll < RANDOM_PLAYS ? below(found) : tries_second ? second : best;
    if (seat->made < MOST_CHOICES) {
        Choice *choice = seat->choices + seat->made++;
        memcpy(choice->row, rows[chosen], sizeof choice->row);
        choice->risk = risks[chosen], choice->least_risk = risks[best];
    }
    return chosen;
}

static void play_game(
    const Network *network, const Table *rules, float normal_share, Lessons *lessons
) {
    static Seat seats[MOST_SEATS];
    Cards deck[4 * RANKS];
    Play plays[MOST_PLAYS];
    Position p;
    deal(&p, rules, deck);
    for (int seat = 0; seat < rules->players; seat++) {
        clear_sums(network, &seats[seat].sums);
        seats[seat].player = luck() < GREEDY_SHARE ? GREEDY : LEARNER;
    }
    if (normal_share && luck() < normal_share) seats[0].player = NORMAL, seats[1].player = LEARNER;
    bool plays_on = luck() < SOLVED_ENDINGS_PLAYED_ON;
    while (!p.is_over && (!learn_from_proof(&p, seats, lessons) || plays_on)) {
        int found = options(&p, plays);
        make(&p, plays + (found > 1 ? choose(network, &p, plays, found, seats + p.mover) : 0));
        p.is_over |= p.bout > MOST_BOUTS;
    }
    for (int seat = 0; seat < rules->players; seat++)
        learn(seats + seat, settled_risk(&p, seat), lessons);
}

/* Plays at tables drawn from `tables` until `lessons` is full. Returns the number of games. */
int fill(
    const Network *network, const Table *tables, int size, float normal_share, uint64_t seed,
    Lessons *lessons
) {
    int games = 0;
    random_state = seed;
    for (lessons->size = 0; lessons->size < lessons->capacity; games++)
        play_game(network, tables + below(size), normal_share, lessons);
    return games;
}

/* The mover's risk after this play, if the network then plays every seat to the end. */
float play_out(const Network *network, const Position *start, const Play *first) {
    static Sums sums[MOST_SEATS];
    Play plays[MOST_PLAYS];
    Position p = *start;
    for (int seat = 0; seat < p.rules->players; seat++) clear_sums(network, sums + seat);
    for (make(&p, first); settled_risk(&p, start->mover) < 0; p.is_over |= p.bout > MOST_BOUTS) {
        int found = options(&p, plays), best = 0;
        float least_risk = 2;
        for (int index = 0; index < found && found > 1; index++) {
            uint64_t row[WORDS];
            describe(&p, plays + index, row);
            float risk = risk_of(network, sums + p.mover, row);
            if (risk < least_risk) least_risk = risk, best = index;
        }
        make(&p, plays + best);
    }
    return settled_risk(&p, start->mover);
}
