/* Fixed opponents, so that the network does not learn to beat only itself. Each gives an index. */

enum { LEARNER, GREEDY, NORMAL };
enum { PAIR_REACH = 3 };

static int index_of(const Play *plays, int found, int kind, Cards cards) {
    int index = 0;
    while (index < found - 1 && (plays[index].kind != kind || plays[index].cards != cards)) index++;
    return index; /* or else the last: a take or a pass */
}

static int greedy(const Position *p, const Play *plays, int found) {
    bool is_wasteful = p->stock_size && plays[found - 1].kind == PASS && plays[0].cards & TRUMPS;
    return is_wasteful ? found - 1 : 0;
}

/* The chief rules of thumb of durak_bot/computer/normal.py. */
static int like_normal(const Position *p, const Play *plays, int found) {
    Cards hand = p->hands[p->mover], fitting = hand & p->fitting;
    if (p->mover == p->defender) {
        int transfer = index_of(plays, found, TRANSFER, fitting & -fitting & PLAIN);
        if (plays[transfer].kind == TRANSFER) return transfer;
        Cards beaters = hand & beaters_of(p->unbeaten & -p->unbeaten);
        if (beaters & fitting & PLAIN) beaters &= fitting & PLAIN;
        return index_of(plays, found, BEAT, beaters & -beaters);
    }
    if (p->table) {
        Cards cheapest = fitting & -fitting;
        bool spends_trump = !p->stock_size && (!p->taking || hand == cheapest);
        return cheapest & PLAIN || spends_trump ? 0 : found - 1;
    }
    EACH(card, hand & PLAIN) {
        if (rank_of(card) > rank_of(hand & -hand) + PAIR_REACH) break;
        if ((rest ^ card) & same_rank(card)) return index_of(plays, found, ATTACK, card);
    }
    return 0;
}
