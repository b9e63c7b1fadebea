#include "cli/options.h"
#include "views/page.h"

enum { HELP_WIDTH = 80, HELP_COLUMN = 28 };

void print_overview(FILE *stream)
{
    fputs("midstride finds out why a function is slow, by pausing it at random.\n\n"
          "Usage: midstride COMMAND [options] ...\n\n",
          stream);
    for (size_t i = 0; i < cli_command_count; i++)
        fprintf(stream, "  %-8s %s\n", cli_commands[i].name, cli_commands[i].summary);
    fputs("\nStart with:  midstride run -f FUNCTION -- ./program\n"
          "`midstride COMMAND --help` lists a command's options; --version gives the release.\n"
          "--generate man, bash or zsh prints the manual page or a shell's completions.\n",
          stream);
}

static void print_option(const struct page *page, const struct cli_option *option)
{
    AUTO_TEXT struct text usage = {0};
    if (option->letter)
        text_printf(&usage, "  -%c, ", option->letter);
    text_printf(&usage, "%*s--%s %s", option->letter ? 0 : 6, "", option->name,
                option->argument ? option->argument : "");
    if (usage.length >= HELP_COLUMN) {
        page_line(page, PLAIN, "%s", text_string(&usage));
        text_truncate(&usage, 0);
    }
    page_wrap(page, PLAIN, HELP_COLUMN, "%-*s%s", HELP_COLUMN, text_string(&usage), option->help);
}

void print_help(const struct cli_command *command)
{
    struct page page = page_on(stdout);
    page.width = HELP_WIDTH;
    page_line(&page, PLAIN, "Usage: midstride %s [options] %s", command->name, command->operands);
    page_line(&page, PLAIN, "  %s", command->summary);
    for (const struct cli_option *option = cli_options; option < cli_options + cli_option_count;
         option++) {
        if (!(option->commands & command->bit))
            continue;
        if (option->kind == HEADING) {
            page_gap(&page);
            page_line(&page, BOLD, "%s:", option->help);
        } else {
            print_option(&page, option);
        }
    }
    page_gap(&page);
    page_wrap(&page, PLAIN, 0, TIME_HELP " %s", command->details);
}
