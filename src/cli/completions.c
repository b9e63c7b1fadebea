/* Completions for bash and zsh. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "cli/options.h"

static bool takes_one_of(const struct cli_option *option, const char *a, const char *b)
{
    return same_string(option->argument, a) || same_string(option->argument, b);
}

/* The words of "auto|breakpoint|filter" or "N|all", less the placeholders. */
static void put_words(const struct cli_option *option)
{
    for (const char *word = option->argument; *word; word += *word == '|') {
        int length = (int)strcspn(word, "|");
        if (islower((unsigned char)*word))
            printf("%.*s%s", length, word, word[length] ? " " : "");
        word += length;
    }
}

static void put_bash_values(const struct cli_command *command, const struct cli_option *option)
{
    printf("        '%s --%s'", command->name, option->name);
    if (option->letter)
        printf("|'%s -%c'", command->name, option->letter);
    if (takes_one_of(option, "FILE", "PATH") || takes_one_of(option, "DIR", "PROGRAM")) {
        puts(") kind=(-f) ;;");
        return;
    }
    fputs(") kind=(-W '", stdout);
    put_words(option);
    puts("') ;;");
}

void print_bash_completion(void)
{
    puts("# shellcheck shell=bash\n"
         "_midstride_value_of() {\n    case \"$1\" in");
    for (const struct cli_command *command = cli_commands;
         command < cli_commands + cli_command_count; command++)
        for (size_t i = 0; i < cli_option_count; i++)
            if (option_applies(&cli_options[i], command) && cli_options[i].argument)
                put_bash_values(command, &cli_options[i]);
    puts("        *) return 1 ;;\n    esac\n}\n\n"
         "_midstride_options() {\n    case $1 in");
    for (const struct cli_command *command = cli_commands;
         command < cli_commands + cli_command_count; command++) {
        printf("        %s) echo", command->name);
        for (size_t i = 0; i < cli_option_count; i++)
            if (option_applies(&cli_options[i], command))
                printf(" --%s", cli_options[i].name);
        puts(" ;;");
    }
    fputs("    esac\n}\n\n"
          "_midstride() {\n"
          "    local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} kind=() i\n"
          "    for ((i = 2; i < COMP_CWORD; i++)); do\n"
          "        if _midstride_value_of \"$command ${COMP_WORDS[i]}\"; then\n"
          "            [[ ${COMP_WORDS[i + 1]} == = ]] && ((i++))\n"
          "            ((++i >= COMP_CWORD)) && break\n"
          "            kind=()\n"
          "        elif [[ $command == run && ${COMP_WORDS[i]} != -* ]]; then\n"
          "            kind=(-f)\n"
          "            break\n"
          "        fi\n"
          "    done\n"
          "    [[ $word == = ]] && word=\n"
          "    if ((${#kind[@]})); then :\n"
          "    elif ((COMP_CWORD == 1)); then kind=(-W '--help --version",
          stdout);
    for (size_t i = 0; i < cli_command_count; i++)
        printf(" %s", cli_commands[i].name);
    puts("')\n"
         "    elif [[ $word == -* ]]; then kind=(-W \"$(_midstride_options \"$command\")\")\n"
         "    elif [[ $command == attach ]]; then kind=(-W \"$(cd /proc && echo [0-9]*)\")\n"
         "    elif [[ $command == run && $word != */* ]]; then kind=(-c)\n"
         "    else kind=(-f)\n"
         "    fi\n"
         "    mapfile -t COMPREPLY < <(compgen \"${kind[@]}\" -- \"$word\")\n"
         "}\n\n"
         "complete -o filenames -F _midstride midstride");
}

/* Its first clause, inside single quotes and brackets. */
static void put_zsh_description(const char *help)
{
    for (const char *at = help; *at && *at != ';' && !starts_with(at, ". "); at++) {
        if (*at == '\'')
            fputs("'\\''", stdout);
        else
            printf("%s%c", strchr("[]:\\$`", *at) ? "\\" : "", *at);
    }
}

static void put_zsh_option(const struct cli_option *option, const char *name)
{
    printf(" \\\n            '%s%s%s[", option->kind == STRINGS ? "*" : "", name,
           !option->argument ? ""
           : name[1] == '-'  ? "="
                             : "+");
    put_zsh_description(option->help);
    putchar(']');
    if (option->argument)
        printf(":%s:", option->argument);
    if (takes_one_of(option, "FILE", "PATH") || takes_one_of(option, "DIR", "PROGRAM")) {
        fputs("_files", stdout);
    } else if (option->argument) {
        putchar('(');
        put_words(option);
        putchar(')');
    }
    putchar('\'');
}

void print_zsh_completion(void)
{
    fputs("#compdef midstride\n\nif ((CURRENT == 2)); then\n    local -a subcommands=(", stdout);
    for (size_t i = 0; i < cli_command_count; i++) {
        printf("\n        '%s:", cli_commands[i].name);
        put_zsh_description(cli_commands[i].summary);
        putchar('\'');
    }
    puts(")\n    _describe command subcommands\n    return\nfi\n"
         "shift words\n((CURRENT--))\ncase $words[1] in");
    for (const struct cli_command *command = cli_commands;
         command < cli_commands + cli_command_count; command++) {
        printf("    %s)\n        _arguments -S", command->name);
        for (const struct cli_option *option = cli_options; option < cli_options + cli_option_count;
             option++) {
            if (!option_applies(option, command))
                continue;
            AUTO_FREE char *name = xasprintf("--%s", option->name);
            put_zsh_option(option, name);
            if (option->letter)
                put_zsh_option(option, (char[]){'-', option->letter, '\0'});
        }
        printf(" \\\n            %s ;;\n",
               command->bit == RUN      ? "'(-)1:program:_command_names -e' '*::argument:_normal'"
               : command->bit == ATTACH ? "'*:process:_pids'"
                                        : "'*:file:_files'");
    }
    puts("esac");
}
