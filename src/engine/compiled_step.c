#include "engine/compiled_step.h"

const struct optimizer *compiled_step_optimizer(const struct listing *listing)
{
    bool fits = !listing->rewritten && listing_parameters(listing) >= 2 &&
                !listing->lines[listing->update_last].statements.items[0].rounds_once;
    return fits ? listing->recipe.optimizer : NULL;
}

bool compiled_step_covers(const struct listing *listing, const struct statement *statement)
{
    enum symbol_role role = symbols_of_variable(&listing->symbols, statement->slot)->role;
    return role == SYMBOL_PARAMETER ||
           (role >= SYMBOL_VELOCITY && role <= SYMBOL_CORRECTED_SQUARES);
}

static double *slots_of(const struct listing *listing, double *slots, enum symbol_role role)
{
    return listing_has(listing, role) ? slots + symbols_slot(&listing->symbols, role, 0) : NULL;
}

struct optimizer_state compiled_step_state(const struct listing *listing, double *slots)
{
    return (struct optimizer_state){
        .count = listing_parameters(listing),
        .w = slots,
        .v = slots_of(listing, slots, SYMBOL_VELOCITY),
        .s = slots_of(listing, slots, SYMBOL_SQUARES),
        .g = slots_of(listing, slots, SYMBOL_GRADIENT),
        .rate = *slots_of(listing, slots, SYMBOL_RATE),
        .beta = listing->recipe.beta,
        .beta2 = listing->recipe.beta2,
        .eps = listing->recipe.eps,
        .powers = slots_of(listing, slots, SYMBOL_HIDDEN),
    };
}
