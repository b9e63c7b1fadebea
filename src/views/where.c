#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/tree.h"
#include "views/table.h"
#include "views/views.h"

/* A child with this much of a chain's samples goes on with the chain. */
static const double nearly_all = 0.85;
/* The shares from which a branch gets a row: on the first screen, and in the whole tree. */
static const double heavy_branch = 0.08, light_branch = 0.01;
/* One row alone only hands the time on, so the table then overflows its room. */
enum { DEEPEST_INDENT = 16, LINES_OF_ONE_ROW = 2 };

struct drawing {
    const struct selection *selection;
    const struct tree *tree;
    struct table table;
    double least_branch;
    int indent;   /* of the outermost rows, if they stand under another */
    bool *opened; /* per node: its chain is drawn */
    bool *named;  /* per node: it has a row */
};

static size_t next_in_chain(const struct tree *tree, size_t head, size_t node)
{
    size_t child = tree->nodes[node].first_child;
    return child && tree->nodes[child].seen >= nearly_all * tree->nodes[head].seen ? child : 0;
}

/* A chain is drawn as its head, the last line of the user's own (or else the last frame with a
 * name), and its end. Returns the end. */
static size_t name_chain(struct drawing *drawing, size_t head, size_t *rows)
{
    size_t last_mine = head, last_named = head, end = head;
    for (size_t node = head; node; node = next_in_chain(drawing->tree, head, node)) {
        const struct place *place = drawing->tree->nodes[node].place;
        if (is_own_line(drawing->selection, place))
            last_mine = node;
        if (!strstr(place->function, "+0x"))
            last_named = node;
        end = node;
    }
    size_t stops[] = {head, last_mine != head ? last_mine : last_named, end};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        if (!drawing->named[stops[i]])
            *rows += 1 + (i > 0 && drawing->tree->nodes[stops[i]].parent != stops[i - 1]);
        drawing->named[stops[i]] = true;
    }
    drawing->opened[head] = true;
    return end;
}

static void offer_children(const struct drawing *drawing, size_t parent, double least,
                           size_t **offers, size_t *count)
{
    const struct node *nodes = drawing->tree->nodes;
    for (size_t child = nodes[parent].first_child; child; child = nodes[child].next_sibling)
        if (nodes[child].seen >= least * drawing->selection->n &&
            (nodes[child].seen > 1 || !parent))
            *APPEND(*offers, *count) = child;
}

/* A branch that leads to more of the user's lines tells more than one into a library. */
static uint64_t promise_of(const struct drawing *drawing, size_t head)
{
    const struct node *nodes = drawing->tree->nodes;
    for (size_t node = head; node; node = nodes[node].first_child)
        if (!drawing->named[node] && is_own_line(drawing->selection, nodes[node].place))
            return 2 * nodes[head].seen;
    return nodes[head].seen;
}

/* The function's own lines come first; the rows that are left go to the heaviest branches.
 * Returns how many chains it opened. */
static size_t choose_rows(struct drawing *drawing, size_t budget, size_t most_chains)
{
    const struct node *nodes = drawing->tree->nodes;
    AUTO_FREE size_t *offers = NULL;
    size_t count = 0, rows = 0, chains = 0;
    /* Where room is short, a whole program's odds and ends give way to its main branches. */
    bool has_light_tops = most_chains == ALL_ROWS || drawing->selection->profile->scope.function;
    offer_children(drawing, 0, drawing->least_branch / (has_light_tops ? 5 : 1), &offers, &count);
    if (!count && nodes->first_child)
        *APPEND(offers, count) = nodes->first_child;
    count = count < budget / 2 ? count : budget / 2;
    for (; rows < count; rows++)
        drawing->named[offers[rows]] = true;
    while (count && rows + 1 < budget && chains < most_chains) {
        size_t best = 0;
        for (size_t i = 1; budget != ALL_ROWS && i < count; i++)
            best = promise_of(drawing, offers[i]) > promise_of(drawing, offers[best]) ? i : best;
        size_t head = offers[best];
        offers[best] = offers[--count];
        if (nodes[head].seen < drawing->least_branch * drawing->selection->n)
            continue;
        offer_children(drawing, name_chain(drawing, head, &rows), drawing->least_branch, &offers,
                       &count);
        chains++;
    }
    return chains;
}

static void draw_row(const struct drawing *drawing, size_t index, int indent)
{
    const struct node *node = &drawing->tree->nodes[index];
    const struct profile *profile = drawing->selection->profile;
    bool is_top = !node->parent && profile->scope.function && !drawing->indent;
    AUTO_TEXT struct text label = {0};
    text_printf(&label, "%*s", indent, "");
    add_place(&label, profile, node->place,
              !is_top || drawing->table.label_width > 50 ||
                  node->place->function !=
                      drawing->tree->nodes[drawing->tree->nodes->first_child].place->function,
              drawing->table.label_width);
    if (is_top && !node->place->file && node->first_child)
        text_printf(&label, " at 0x%" PRIx64, node->place->offset);
    table_row(&drawing->table,
              index == drawing->tree->nodes->first_child && !drawing->indent ? BOLD : PLAIN,
              text_string(&label), node->seen, node->waiting);
}

static int deeper(int indent)
{
    return indent < DEEPEST_INDENT ? indent + 2 : indent;
}

/* Names the first frame that has a name, and as many of the last ones as fit. */
static void draw_folded(const struct drawing *drawing, const size_t nodes[], size_t count,
                        int indent)
{
    enum { LONGEST_NAME = 24, ROOM_FOR_GAP = 6 };
    AUTO_TEXT struct text start = {0}, rest = {0};
    AUTO_FREE size_t *name_starts = NULL;
    size_t names = 0, skipped = 0;
    text_printf(&start, "%*s... %zu frame%s", indent, "", count, plural(count));
    for (size_t i = 0, named = 0; i < count; i++) {
        const struct place *place = drawing->tree->nodes[nodes[i]].place;
        if (strstr(place->function, "+0x"))
            continue;
        if (named++)
            *APPEND(name_starts, names) = rest.length;
        text_add_string(named == 1 ? &start : &rest, named == 1 ? ": " : " > ");
        add_function(named == 1 ? &start : &rest, place, LONGEST_NAME);
    }
    int room = drawing->table.page->width - (int)start.length;
    while (skipped + 1 < names &&
           (int)(rest.length - name_starts[skipped]) > room - (skipped ? ROOM_FOR_GAP : 0))
        skipped++;
    page_line(drawing->table.page, DIM, "%s%s%s", text_string(&start), skipped ? " > ..." : "",
              text_string(&rest) + (names ? name_starts[skipped] : 0));
}

static void draw_branch(const struct drawing *drawing, size_t head, int indent)
{
    const struct tree *tree = drawing->tree;
    AUTO_FREE size_t *folded = NULL;
    size_t end = head, folded_count = 0;
    draw_row(drawing, head, indent);
    for (size_t node = head; drawing->opened[head] && (node = next_in_chain(tree, head, node));
         end = node) {
        if (!drawing->named[node]) {
            *APPEND(folded, folded_count) = node;
            continue;
        }
        if (folded_count)
            draw_folded(drawing, folded, folded_count, deeper(indent));
        folded_count = 0;
        draw_row(drawing, node, deeper(indent));
    }
    for (size_t child = tree->nodes[end].first_child; child;
         child = tree->nodes[child].next_sibling)
        if (drawing->named[child])
            draw_branch(drawing, child, end == head ? deeper(indent) : deeper(deeper(indent)));
}

static size_t draw_rows(struct drawing drawing, size_t rows, size_t most_chains)
{
    const struct tree *tree = drawing.tree;
    drawing.opened = xcalloc(tree->count, sizeof *drawing.opened);
    drawing.named = xcalloc(tree->count, sizeof *drawing.named);
    size_t chains = choose_rows(&drawing, rows, most_chains);
    uint64_t others = 0, others_waiting = 0;
    size_t other_count = 0;
    for (size_t top = tree->nodes->first_child; top; top = tree->nodes[top].next_sibling) {
        if (drawing.named[top])
            draw_branch(&drawing, top, drawing.indent);
        others += drawing.named[top] ? 0 : tree->nodes[top].seen;
        others_waiting += drawing.named[top] ? 0 : tree->nodes[top].waiting;
        other_count += !drawing.named[top];
    }
    if (others > drawing.least_branch * drawing.selection->n) {
        AUTO_FREE char *label =
            xasprintf("%*s%zu other place%s", drawing.indent, "", other_count, plural(other_count));
        table_row(&drawing.table, DIM, label, others, others_waiting);
    }
    free(drawing.opened);
    free(drawing.named);
    return chains;
}

static size_t draw(const struct page *page, const struct selection *selection,
                   const struct tree *tree, const char *title, double least_branch, size_t rows,
                   size_t most_chains)
{
    return draw_rows((struct drawing){selection, tree, table_begin_indented(page, selection, title),
                                      least_branch},
                     rows, most_chains);
}

void view_branches(const struct table *table, const struct selection *selection, size_t rows)
{
    struct tree tree;
    tree_init(&tree, selection);
    draw_rows(
        (struct drawing){selection, &tree, *table, rows == ALL_ROWS ? 0 : heavy_branch / 2, 2},
        rows, ALL_ROWS);
    tree_deinit(&tree);
}

void view_where(const struct page *page, const struct selection *selection, size_t rows,
                size_t room)
{
    struct tree tree;
    tree_init(&tree, selection);
    size_t fitting = ALL_ROWS;
    for (size_t most = ALL_ROWS, chains = most, last = most; chains > 1;
         last = most, most = chains - 1) {
        AUTO_DRAFT struct draft trial;
        draft_init(&trial, page);
        chains = draw(&trial.page, selection, &tree, "WHERE", heavy_branch, rows, most);
        if (draft_lines(&trial) <= room) {
            fitting = draft_lines(&trial) > LINES_OF_ONE_ROW ? most : last;
            break;
        }
    }
    draw(page, selection, &tree, "WHERE", heavy_branch, rows, fitting);
    tree_deinit(&tree);
}

void view_tree(const struct page *page, const struct selection *selection, size_t rows)
{
    struct tree tree;
    tree_init(&tree, selection);
    draw(page, selection, &tree, "TREE", rows == ALL_ROWS ? 0 : light_branch, rows, ALL_ROWS);
    tree_deinit(&tree);
}
