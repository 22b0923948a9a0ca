/* The forward pass of durak_bot/computer/network.py. The sizes come from the command line.
 *
 * One row differs from the last in a few bits, so the first sums are kept and only corrected. */
#include <math.h>
#include <string.h>

enum { LAYERS = 5, LANE = 16, SUIT_INPUTS = ZONES * RANKS };
static const int COUNT_STARTS[] = {COUNT_STARTS_LIST};

typedef float Lane __attribute__((vector_size(4 * LANE), aligned(4), may_alias));

typedef struct {
    const float *weights[LAYERS], *biases[LAYERS];
} Network;

typedef struct {
    float suits[3][SUIT_UNITS], first[FIRST_UNITS];
    uint64_t row[WORDS];
} __attribute__((aligned(64))) Sums;

/* to = from + the given rows of `weights`, each times its factor. */
static inline __attribute__((always_inline)) void add_rows(
    float *to, const float *from, int units, const float *weights,
    const int *rows, const float *factors, int used
) {
    Lane sums[FIRST_UNITS / LANE];
#pragma GCC unroll 32
    for (int lane = 0; lane < units / LANE; lane++) sums[lane] = ((const Lane *)from)[lane];
    for (int index = 0; index < used; index++) {
        const Lane *row = (const Lane *)(weights + rows[index] * units);
#pragma GCC unroll 32
        for (int lane = 0; lane < units / LANE; lane++) sums[lane] += factors[index] * row[lane];
    }
#pragma GCC unroll 32
    for (int lane = 0; lane < units / LANE; lane++) ((Lane *)to)[lane] = sums[lane];
}

/* A layer whose inputs are rectified first, so that most of them can be skipped. */
static inline __attribute__((always_inline)) void layer(
    float *to, const float *from, int units, const float *weights, const float *inputs, int size
) {
    int rows[FIRST_UNITS + 1], used = 0;
    float factors[FIRST_UNITS + 1];
    for (int index = 0; index < size; index++) {
        rows[used] = index, factors[used] = inputs[index];
        used += inputs[index] > 0;
    }
    add_rows(to, from, units, weights, rows, factors, used);
}

void clear_sums(const Network *network, Sums *sums) {
    for (int suit = 0; suit < 3; suit++)
        memcpy(sums->suits[suit], network->biases[0], sizeof sums->suits[suit]);
    memcpy(sums->first, network->biases[1], sizeof sums->first);
    memset(sums->row, 0, sizeof sums->row);
}

static void correct_sums(const Network *network, Sums *sums, const uint64_t *row) {
    int inputs[64 * WORDS], used = 0;
    float signs[64 * WORDS];
    for (int word = 0; word < WORDS; word++) {
        EACH(changed, row[word] ^ sums->row[word]) {
            int bit = __builtin_ctzll(changed), input;
            signs[used] = row[word] & changed ? 1 : -1;
            if (word >= ZONES) input = 2 * SUIT_INPUTS + COUNT_STARTS[word - ZONES] + bit;
            else if (bit >= FIRST_TRUMP) input = SUIT_INPUTS + word * RANKS + bit - FIRST_TRUMP;
            else {
                float *suit = sums->suits[bit % 3];
                input = word * RANKS + bit / 3;
                add_rows(suit, suit, SUIT_UNITS, network->weights[0], &input, signs + used, 1);
            }
            inputs[used++] = SUIT_UNITS + input;
        }
        sums->row[word] = row[word];
    }
    add_rows(sums->first, sums->first, FIRST_UNITS, network->weights[1], inputs, signs, used);
}

float risk_of(const Network *network, Sums *sums, const uint64_t *row) {
    float together[SUIT_UNITS] = {0}, first[FIRST_UNITS], second[SECOND_UNITS], third[THIRD_UNITS];
    correct_sums(network, sums, row);
    for (int suit = 0; suit < 3; suit++)
        for (int unit = 0; unit < SUIT_UNITS; unit++)
            together[unit] += fmaxf(0, sums->suits[suit][unit]);
    layer(first, sums->first, FIRST_UNITS, network->weights[1], together, SUIT_UNITS);
    layer(second, network->biases[2], SECOND_UNITS, network->weights[2], first, FIRST_UNITS);
    layer(third, network->biases[3], THIRD_UNITS, network->weights[3], second, SECOND_UNITS);
    float log_odds = network->biases[4][0];
    for (int unit = 0; unit < THIRD_UNITS; unit++)
        log_odds += fmaxf(0, third[unit]) * network->weights[4][unit];
    return 1 / (1 + expf(fminf(-log_odds, 30)));
}
