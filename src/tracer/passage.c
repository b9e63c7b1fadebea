#include "tracer/passage.h"

#include <signal.h>
#include <string.h>

bool passage_begin(struct passage *passage, struct sites *sites, struct site *site, pid_t tid,
                   struct context *context, bool must_stop)
{
    const struct instruction_set *set = context->arch->instructions;
    site->is_crowded |= site->owners > 0;
    if (set->emulate(&site->instruction, context->arch, tid, &context->registers))
        return true;
    unsigned char code[SLOT_SIZE];
    uint64_t slot =
        !must_stop && set->code_with_jump &&
                set->code_with_jump(&site->instruction, context->arch, &context->registers, code)
            ? sites_take_slot(sites, code, true)
            : 0;
    passage->jumps_back = slot != 0;
    if (!slot)
        slot = sites_take_slot(sites, site->instruction.slot_code, false);
    if (slot) {
        passage->instruction = site->instruction;
        passage->displacement =
            instruction_enter_slot(&site->instruction, context->arch, slot, &context->registers);
    }
    return passage->is_in_slot = slot != 0;
}

void passage_note_stop(struct passage *passage, struct sites *sites, const struct context *context)
{
    if (passage->jumps_back && context_pc(context) - passage->displacement.slot >= SLOT_SIZE)
        passage_abandon(passage, sites);
}

bool passage_explains_trap(const struct passage *passage, const struct context *context, int code)
{
    if (!passage->is_in_slot || passage->jumps_back)
        return false;
    if (passage->instruction.exit == SLOT_EXIT_BY_STEP)
        return code == TRAP_TRACE;
    return code == context->arch->trap_code &&
           instruction_is_at_slot_trap(&passage->instruction, context->arch, &passage->displacement,
                                       context_pc(context));
}

bool passage_end(struct passage *passage, struct sites *sites, pid_t tid, struct context *context,
                 bool is_at_our_trap)
{
    if (!passage->is_in_slot)
        return false;
    bool has_run = is_at_our_trap || context_pc(context) != passage->displacement.slot;
    instruction_leave_slot(&passage->instruction, context->arch, &passage->displacement, has_run,
                           tid, &context->registers);
    passage_abandon(passage, sites);
    if (!has_run)
        passage_expect_return(passage, sites, context, context_pc(context));
    return !has_run;
}

void passage_abandon(struct passage *passage, struct sites *sites)
{
    if (passage->is_in_slot)
        sites_give_back_slot(sites, passage->displacement.slot);
    passage->is_in_slot = passage->jumps_back = false;
}

static void remove_return(struct passage *passage, unsigned index)
{
    memmove(&passage->returns[index], &passage->returns[index + 1],
            (--passage->return_count - index) * sizeof *passage->returns);
}

void passage_expect_return(struct passage *passage, const struct sites *sites,
                           const struct context *context, uint64_t address)
{
    const struct site *site = sites_find(sites, address);
    if (!site || !site->line)
        return;
    passage_take_return(passage, site, context);
    if (passage->return_count == MOST_RETURNS)
        remove_return(passage, 0);
    passage->returns[passage->return_count++] =
        (struct expected_return){context->registers.general[context->arch->sp], site->insertions};
}

bool passage_take_return(struct passage *passage, const struct site *site,
                         const struct context *context)
{
    for (unsigned i = 0; i < passage->return_count; i++) {
        if (passage->returns[i].insertion == site->insertions &&
            passage->returns[i].sp == context->registers.general[context->arch->sp]) {
            remove_return(passage, i);
            return true;
        }
    }
    return false;
}
