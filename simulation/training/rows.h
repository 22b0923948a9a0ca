/* durak_bot/computer/features.py in C. A test holds the two to the same rows. */

enum { ZONES = 6, WORDS = 12 };

typedef struct {
    uint64_t word;
    int used;
} Gauges;

static inline void put(Gauges *gauges, int value, int width) {
    gauges->word |= ((1ULL << least(most(value, 0), width)) - 1) << gauges->used;
    gauges->used += width;
}

static inline int wants(int size) { return most(0, HAND_SIZE - size); }

static uint64_t sets_in(Cards cards) {
    Cards first = cards & FIRST_SUIT, second = cards >> 1 & FIRST_SUIT;
    Cards third = cards >> 2 & FIRST_SUIT, trumps = 0;
    EACH(card, cards & TRUMPS) trumps |= 1ULL << 3 * rank_of(card);
    Cards one = first | second | third, two = (first & second) | ((first | second) & third);
    Cards three = (first & second & third) | (two & trumps);
    return one | trumps | (two | (one & trumps)) << 1 | three << 2;
}

static uint64_t about_game(const Position *p) {
    const Table *rules = p->rules;
    Gauges game = {0};
    put(&game, p->stock_size, 24);
    put(&game, (p->stock_size - 21) / 4, 4);
    put(&game, p->stock_size ? rank_of(p->stock[0]) + 1 : 0, RANKS);
    put(&game, count(p->holders) - 2, 6);
    put(&game, p->takes_in_a_row / 2, 4);
    put(&game, rules->transfer, 1);
    put(&game, rules->transfer && rules->show_trump, 1);
    put(&game, rules->throwers == NEIGHBOURS, 1);
    put(&game, rules->throwers == NOBODY, 1);
    put(&game, rules->teams, 1);
    put(&game, !rules->draws, 1);
    put(&game, rules->deck_size == 24, 1);
    put(&game, rules->deck_size == 52, 1);
    return game.word;
}

static uint64_t about_seats(const Position *p, int attacker, int defender, Cards unseen) {
    int seat = p->mover, place = 0, right = 0, smallest = 0, partners = 0, their_cards = 0;
    for (int other = attacker; other != seat; other = next_holder(p, other)) place++;
    bool is_crowd = count(p->holders) > 2;
    if (is_crowd) {
        smallest = 4 * RANKS;
        for (int other = next_holder(p, seat); other != seat; other = next_holder(p, other)) {
            right = count(p->hands[other]);
            if (are_opponents(p, seat, other)) smallest = least(smallest, right);
            else partners++, their_cards += right;
        }
    }
    Gauges seats = {0};
    put(&seats, place, 6);
    put(&seats, seat == defender, 1);
    put(&seats, is_crowd ? count(p->hands[next_holder(p, seat)]) : 0, 8);
    put(&seats, right, 8);
    put(&seats, smallest, 6);
    put(&seats, partners, 3);
    put(&seats, (their_cards + 1) / 2, 6);
    put(&seats, count(unseen & TRUMPS), 7);
    return seats.word;
}

void describe(const Position *p, const Play *play, uint64_t *row) {
    int seat = p->mover, attacker = p->attacker, defender = p->defender;
    if (play->kind == TRANSFER || play->kind == SHOW)
        attacker = seat, defender = defender_of(p, seat);
    int rival = seat == defender ? attacker : defender;

    Cards unseen = deck_of(p->rules->deck_size) & ~p->seen_by_all & ~p->hands[seat], known = 0;
    for (int other = 0; other < p->rules->players; other++)
        if (are_opponents(p, seat, other)) known |= p->hands[other] & p->seen_by_all;
    if (count(p->holders) == 2 && p->stock_size <= 1) known |= unseen, unseen = 0;

    Cards hand = p->hands[seat] ^ play->cards, table = p->table | play->cards;
    Cards unbeaten = p->unbeaten ^ (play->beaten ? play->beaten : play->cards);
    Cards fitting = p->fitting | same_rank(play->cards), rivals = p->hands[rival] & known;
    int rival_size = count(p->hands[rival]), open = count(unbeaten);
    int answers = defender == seat ? count(hand) : rival_size;
    bool is_taken = p->taking || play->kind == TAKE;
    Cards beaters = is_taken ? 0 : beaters_of(unbeaten), elsewhere = known ^ rivals;

    Gauges bout = {0};
    put(&bout, least(p->cap - (count(table) + open) / 2, answers - open), 6);
    put(&bout, count(hand & fitting), 3);
    put(&bout, count(unseen & fitting), 8);
    put(&bout, count(known & fitting), 4);
    put(&bout, count(unseen & beaters), 10);
    put(&bout, count(rivals & beaters), 2);
    put(&bout, open, 3);
    put(&bout, is_taken, 1);
    put(&bout, play->kind == PASS, 1);
    if (is_taken) {
        unbeaten = 0;
        if (defender == seat) hand |= table;
        else rivals |= table, rival_size += count(table);
    }
    if (p->stock_size) {
        int left = p->stock_size, on_offer = 0, other = attacker;
        do {
            if (other == seat) on_offer = left;
            else if (other != defender) left -= wants(count(p->hands[other]));
        } while ((other = next_holder(p, other)) != attacker);
        if (seat == defender) on_offer = left; /* he draws last, wherever he sits */
        else left -= wants(rival_size);
        put(&bout, left - wants(count(hand)), 6);
        put(&bout, 0 < on_offer && on_offer <= wants(count(hand)), 1);
        put(&bout, on_offer <= 0, 1);
    }

    Cards trumps = hand & TRUMPS, other_trumps = (rivals | elsewhere | unseen) & TRUMPS;
    Gauges hands = {0};
    put(&hands, count(hand), 16);
    put(&hands, count(trumps), 7);
    put(&hands, rival_size, 16);
    put(&hands, count(rivals & TRUMPS), 5);
    put(&hands, rival_size - count(rivals), 6);
    put(&hands, count(trumps >> bit_length(other_trumps)), 3);
    put(&hands, count(other_trumps >> bit_length(trumps)), 4);
    put(&hands, count(trumps & (p->shown_trumps | (play->kind == SHOW ? fitting : 0))), 2);

    uint64_t words[WORDS] = {
        hand, unbeaten, table, rivals, elsewhere, unseen, sets_in(hand), sets_in(rivals),
        about_game(p), about_seats(p, attacker, defender, unseen), bout.word, hands.word,
    };
    for (int word = 0; word < WORDS; word++) row[word] = words[word];
}
