/* The manual page, in roff. */
#include "base/text.h"
#include "cli/options.h"
#include "review/review.h"

static void put_text(const char *text)
{
    fputs(*text == '.' || *text == '\'' ? "\\&" : "", stdout);
    for (bool is_code = false; *text; text++) {
        if (*text == '`')
            fputs((is_code = !is_code) ? "\\fB" : "\\fR", stdout);
        else if (*text == '-' || *text == '\\')
            printf("\\%c", *text == '-' ? '-' : 'e');
        else
            putchar(*text);
    }
}

static void put_paragraph(const char *macro, const char *text)
{
    fputs(macro, stdout);
    put_text(text);
    putchar('\n');
}

static void put_entry(const char *name, const char *arguments, const char *text)
{
    fputs(".TP\n\\fB", stdout);
    put_text(name);
    fputs("\\fR \\fI", stdout);
    put_text(arguments ? arguments : "");
    put_paragraph("\\fR\n", text);
}

static void put_option(const struct cli_option *option)
{
    AUTO_TEXT struct text name = {0};
    AUTO_TEXT struct text text = {0};
    if (option->letter)
        text_printf(&name, "-%c, ", option->letter);
    text_printf(&name, "--%s", option->name);
    for (size_t i = 0; i < cli_command_count; i++)
        if (option->commands & cli_commands[i].bit)
            text_printf(&text, "%s%s", text.length ? ", " : "(", cli_commands[i].name);
    text_printf(&text, ") %s", option->help);
    put_entry(text_string(&name), option->argument, text_string(&text));
}

static void put_review_command(const char *name, const char *arguments, const char *help)
{
    if (name)
        put_entry(name, arguments, help);
    else
        put_paragraph(".SS ", help);
}

void print_manual(void)
{
    puts(".TH MIDSTRIDE 1 \"\" \"midstride " MIDSTRIDE_VERSION "\"\n.nh\n.ad l\n.SH NAME\n"
         "midstride \\- find out why a function is slow, by pausing it at random\n.SH SYNOPSIS");
    for (size_t i = 0; i < cli_command_count; i++) {
        printf("%s\\fBmidstride %s\\fR [options] ", i ? ".br\n" : "", cli_commands[i].name);
        put_paragraph("", cli_commands[i].operands);
    }
    put_paragraph(".SH DESCRIPTION\n",
                  "midstride pauses a program at random moments while a function runs, and keeps "
                  "each whole stack with its local variables. Waiting counts as much as computing. "
                  "A thing seen on s of n samples costs (s+1)/(n+2) of the time, and the report "
                  "says what removing it would save. Build the program with `-g`, at any "
                  "optimisation level.");
    puts(".SH COMMANDS");
    for (size_t i = 0; i < cli_command_count; i++) {
        AUTO_FREE char *text =
            xasprintf("%s. %s", cli_commands[i].summary, cli_commands[i].details);
        put_entry(cli_commands[i].name, NULL, text);
    }
    put_paragraph(".SH OPTIONS\n", TIME_HELP);
    for (const struct cli_option *option = cli_options; option < cli_options + cli_option_count;
         option++) {
        if (option->kind == HEADING)
            put_paragraph(".SS ", option->help);
        else
            put_option(option);
    }
    puts(".SH \"REVIEW COMMANDS\"");
    review_list_commands(put_review_command);
    puts(".SH ENVIRONMENT");
    put_entry("COLUMNS, NO_COLOR, PAGER", NULL, "how text is shown");
    put_entry("XDG_STATE_HOME", NULL, "holds midstride/history, for the review (~/.local/state)");
    put_entry("MIDSTRIDE_GDB_TIMEOUT", NULL, "how long GDB may take to answer (10s)");
    put_paragraph(".SH EXAMPLES\n.nf\n", "midstride run -f save_order -- ./shop insert\n"
                                         "midstride review\n"
                                         "midstride report --format html -o report.html\n"
                                         "midstride diff midstride.xml.old midstride.xml");
    put_paragraph(".fi\n.SH \"SEE ALSO\"\n",
                  "`gdb`(1), and the pages under share/doc/midstride in the installation.");
}
