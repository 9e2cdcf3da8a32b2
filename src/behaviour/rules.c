// Choosing among rules.
#include "behaviour/turn.h"

enum {
    BLOCK_WORDS = sizeof(tino_rule_block) / sizeof(uint64_t)
};

// A walk down one node's rules, best first, that stops only at those that the index lets through.
typedef struct {
    tino_numbers ranked;
    const tino_rule_row *rows[TINO_MAX_RULE_COLUMNS];
    uint32_t row_count;
    uint32_t next_word;
    uint32_t rank;         ///< of the latest candidate
    const bool *certain;   ///< the index's; NULL if a variable is NaN
    tino_rule_block block; ///< the one that holds the word before `next_word`
    uint64_t candidates;   ///< what is left of that word
} walk;

// The agent remembers its last interval in each column, so only those that have left theirs are searched for.
TINO_INLINE void begin_walk(const tino_turn *turn, const tino_node *chooser, walk *w) {
    const tino_rule_index *index = &turn->breed->code.rule_indexes[chooser->chooser];
    const double *values = turn->record->values;
    uint8_t *intervals = tino_state_intervals(turn->state, turn->origin);
    uint64_t stale = 0;
    for (uint32_t column = index->column_count; column-- > 0;) {
        double value = values[index->variables[column]];
        const tino_rule_row *row = tino_rule_row_at(index, column, intervals[column] & (index->intervals - 1));
        stale = 2 * stale + ((value >= row->low) <= (value >= row->above));
        w->rows[column] = row;
    }
    w->certain = index->certain;
    for (; stale != 0; stale &= stale - 1) {
        uint32_t column = tino_lowest_bit(stale);
        double value = values[index->variables[column]];
        uint32_t interval = tino_rule_interval(index, column, value);
        w->certain = isnan(value) ? NULL : w->certain;
        w->rows[column] = tino_rule_row_at(index, column, interval);
        intervals[column] = (uint8_t)interval;
    }
    w->ranked = chooser->ranked;
    w->row_count = index->column_count;
    w->next_word = w->rank = 0;
    w->block = (tino_rule_block){ 0 };
    w->candidates = 0;
}

// 0 at the end.
TINO_INLINE uint32_t next_candidate(walk *w) {
    for (; w->candidates == 0; w->next_word++) {
        if (w->next_word * TINO_WORD_BITS >= w->ranked.count)
            return 0;
        if (w->next_word % BLOCK_WORDS == 0) {
            tino_rule_block block = ~(tino_rule_block){ 0 };
#pragma GCC unroll 4
            for (uint32_t i = 0; i < w->row_count; i++)
                block &= w->rows[i]->blocks[w->next_word / BLOCK_WORDS];
            w->block = block;
        }
        w->candidates = w->block[w->next_word % BLOCK_WORDS];
    }
    w->rank = (w->next_word - 1) * TINO_WORD_BITS + tino_lowest_bit(w->candidates);
    w->candidates &= w->candidates - 1;
    return w->rank < w->ranked.count ? w->ranked.items[w->rank] : 0;
}

bool tino_rule_spent(const tino_turn *turn, uint32_t rule) {
    const tino_node *node = &turn->nodes[rule];
    return node->spent != TINO_NONE && !tino_is_active(turn, rule) &&
           tino_state_latches(tino_record_state(turn->record), turn->origin)[node->spent];
}

bool tino_rule_cooling(const tino_turn *turn, uint32_t rule) {
    const tino_node *node = &turn->nodes[rule];
    return node->cooldown && !tino_is_active(turn, rule) && tino_timer_of(turn, node->cooldown_timer)->stamp != 0;
}

static inline bool can_win(tino_turn *turn, uint32_t rule) {
    const tino_node *node = &turn->nodes[rule];
    bool can_be_kept_out = node->spent != TINO_NONE || node->cooldown;
    return !(can_be_kept_out && (tino_rule_spent(turn, rule) || tino_rule_cooling(turn, rule))) &&
           tino_turn_holds(turn, node->when, 0);
}

static double weight_of(const tino_node *rule) {
    return rule->desc.weight > 0 ? rule->desc.weight : 1;
}

// Settles a tie between `best` and the rules that follow it with the same score.
TINO_OUTLINE uint32_t break_tie(tino_turn *turn, walk *w, uint32_t best, tino_random *random) {
    const tino_node *nodes = turn->nodes;
    tino_node_set tied;
    tino_node_set_clear(&tied, turn->origin);
    uint32_t last = best;
    uint32_t active = 0;
    double total = 0;
    bool weighted = false;
    for (uint32_t rule = best; rule != 0 && nodes[rule].score == nodes[best].score; rule = next_candidate(w)) {
        if (rule != best && !can_win(turn, rule))
            continue;
        tino_bits_add(tied.bits, rule);
        total += weight_of(&nodes[rule]);
        weighted |= nodes[rule].desc.weight > 0;
        active = tino_is_active(turn, rule) ? rule : active;
        last = rule;
    }
    if (!weighted || last == best)
        return best;
    if (active != 0)
        return active;
    double left = tino_random_unit(random) * total;
    for (uint32_t rule = best; rule < last; rule = tino_bits_next(tied.bits, rule + 1, last)) {
        left -= weight_of(&nodes[rule]);
        if (left < 0)
            return rule;
    }
    return last;
}

static uint32_t active_rule(const tino_turn *turn, uint32_t chooser) {
    uint32_t rule = tino_next_active(turn->state, chooser, turn->nodes[chooser].end);
    return rule < turn->nodes[chooser].end ? rule : 0;
}

// 0 if no rule holds.
static inline uint32_t find_winner(tino_turn *turn, uint32_t chooser, tino_random *random) {
    uint32_t active = turn->nodes[chooser].has_commits ? active_rule(turn, chooser) : 0;
    if (active != 0 && turn->nodes[active].desc.commit)
        return active;
    walk w;
    begin_walk(turn, &turn->nodes[chooser], &w);
    uint32_t best = next_candidate(&w);
    if (best != 0 && w.certain && w.certain[w.rank])
        return best;
    while (best != 0 && !can_win(turn, best))
        best = next_candidate(&w);
    return best != 0 && turn->nodes[best].contested ? break_tie(turn, &w, best, random) : best;
}

// Under TINO_POLICY_ALL.
TINO_OUTLINE void find_winners(tino_turn *turn, uint32_t chooser, tino_node_set *winners) {
    const tino_node *nodes = turn->nodes;
    uint32_t end = nodes[chooser].end;
    tino_node_set_clear(winners, turn->origin);
    for (uint32_t rule = tino_next_active(turn->state, chooser, end); rule < end;
         rule = tino_bits_next(turn->state, nodes[rule].end, end)) {
        if (nodes[rule].desc.commit)
            tino_bits_add(winners->bits, rule);
    }
    walk w;
    begin_walk(turn, &nodes[chooser], &w);
    for (uint32_t rule = next_candidate(&w); rule != 0; rule = next_candidate(&w)) {
        if (can_win(turn, rule))
            tino_bits_add(winners->bits, rule);
    }
}

// Either may be 0.
static void replace(tino_turn *turn, uint32_t loser, uint32_t winner) {
    const tino_node *reason = &turn->nodes[winner != 0 ? winner : loser];
    const char *condition = turn->origin->formulas.items[reason->when].text;
    const char *cause = winner == 0 ? "it no longer holds" : condition ? condition : "it is the best that holds";
    tino_turn_count_move(turn, loser != 0 ? loser : TINO_NONE, winner != 0 ? winner : TINO_NONE, cause,
                         reason->desc.source);
    turn->last = NULL;
    if (loser != 0)
        tino_exit_tree(turn, loser);
    if (winner != 0)
        tino_enter_tree(turn, winner, 0);
}

static bool choose_one(tino_turn *turn, uint32_t chooser) {
    uint32_t winner = find_winner(turn, chooser, &turn->world->random);
    uint32_t active = active_rule(turn, chooser);
    if (winner == active || !tino_turn_running(turn))
        return false;
    replace(turn, active, winner);
    return true;
}

static bool choose_all(tino_turn *turn, uint32_t chooser, bool resting) {
    const tino_node *nodes = turn->nodes;
    uint32_t end = nodes[chooser].end;
    tino_node_set winners;
    find_winners(turn, chooser, &winners);
    bool changed = false;
    for (uint32_t node = tino_bits_last(turn->state, chooser, end); node != chooser && tino_turn_running(turn);) {
        uint32_t rule = nodes[node].line[nodes[chooser].depth + 1];
        if (!tino_bits_has(winners.bits, rule)) {
            replace(turn, rule, 0);
            changed = true;
        }
        node = tino_bits_last(turn->state, chooser, rule);
    }
    for (uint32_t rule = tino_bits_next(winners.bits, chooser, end); rule < end && !resting && tino_turn_running(turn);
         rule = tino_bits_next(winners.bits, rule + 1, end)) {
        // An earlier rule's entry or exit may have made this one false.
        if (tino_is_active(turn, rule) || (changed && !can_win(turn, rule)))
            continue;
        replace(turn, 0, rule);
        changed = true;
    }
    return changed;
}

bool tino_rules_choose(tino_turn *turn) {
    for (uint32_t i = 0; i < turn->origin->choosers.count && tino_turn_running(turn); i++) {
        uint32_t chooser = turn->origin->choosers.items[i];
        if (!tino_is_active(turn, chooser))
            continue;
        bool resting = tino_activation_of(turn, &turn->nodes[chooser])->resting;
        turn->polled |= resting;
        if (turn->nodes[chooser].desc.policy == TINO_POLICY_ALL ? choose_all(turn, chooser, resting)
                                                                : !resting && choose_one(turn, chooser))
            return true;
    }
    return false;
}

void tino_rule_end(tino_turn *turn, uint32_t rule) {
    const tino_node *node = &turn->nodes[rule];
    tino_turn_count_move(turn, rule, TINO_NONE, "it has ended", node->desc.source);
    tino_activation_of(turn, &turn->nodes[node->parent])->resting = true;
    tino_exit_tree(turn, rule);
}

// Deciding ------------------------------------------------------------------------------------------------------------

static void add_name(const tino_turn *turn, uint32_t rule, tino_decision *decision) {
    if (decision->count < decision->capacity)
        decision->names[decision->count] = turn->nodes[rule].desc.name;
    decision->count++;
}

static void decide(tino_turn *turn, uint32_t chooser, tino_decision *decision) {
    tino_random before = turn->world->random;
    decision->all = turn->nodes[chooser].desc.policy == TINO_POLICY_ALL;
    if (decision->all) {
        uint32_t end = turn->nodes[chooser].end;
        tino_node_set winners;
        find_winners(turn, chooser, &winners);
        for (uint32_t rule = tino_bits_next(winners.bits, chooser, end); rule < end;
             rule = tino_bits_next(winners.bits, rule + 1, end))
            add_name(turn, rule, decision);
    } else {
        uint32_t winner = find_winner(turn, chooser, &turn->world->random);
        if (winner != 0)
            add_name(turn, winner, decision);
    }
    turn->world->random = before;
}

tino_status tino_agent_decide(tino_world *world, tino_agent agent, tino_decision *decision, tino_error *error) {
    tino_record *record = NULL;
    TINO_TRY(tino_record_expect(world, agent, &record, error));
    TINO_TRY(tino_turn_check_depth(world, error));
    const tino_behaviour *origin = record->breed->origin;
    if (origin->choosers.count == 0)
        return tino_fail(error, TINO_MISUSE, "'%s' has no rules to decide among", origin->name);
    decision->count = 0;
    decision->all = false;
    tino_turn turn;
    bool nested = tino_turn_begin_reading(&turn, world, record);
    for (uint32_t i = 0; i < origin->choosers.count; i++) {
        if (tino_is_active(&turn, origin->choosers.items[i])) {
            decide(&turn, origin->choosers.items[i], decision);
            break;
        }
    }
    tino_turn_end_reading(&turn, nested);
    return TINO_OK;
}
