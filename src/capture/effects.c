#include "capture/effects.h"

#include <string.h>

#include "base/text.h"

bool command_has_effect(const char *command)
{
    AUTO_FREE char *word =
        xasprintf(" %.*s ", (int)strcspn(command + strspn(command, " \t"), " \t&/"),
                  command + strspn(command, " \t"));
    return strstr(
               " advance attach c call cont continue detach disconnect fg fin finish interrupt j "
               "jump k kill n next nexti ni q quit exit r return run s set si signal start step "
               "stepi u until ",
               word) != NULL;
}

const char *expression_side_effect(const char *expression)
{
    static const char *const harmless[] = {"==", "!=", "<=", ">="};
    static const char *const harmful[] = {"<<=", ">>=", "++", "--", "$_shell"};
    for (const char *at = expression; *at; at++) {
        if (*at == '"' || (*at == '\'' && at[1] && (at[2] == '\'' || at[1] == '\\'))) {
            for (char quote = *at; at[1] && *++at != quote;)
                at += *at == '\\' && at[1];
            continue;
        }
        for (size_t i = 0; i < COUNT_OF(harmful); i++)
            if (starts_with(at, harmful[i]))
                return harmful[i];
        if (*at == '=' && at[1] != '=')
            return "=";
        for (size_t i = 0; i < COUNT_OF(harmless); i++) {
            if (starts_with(at, harmless[i])) {
                at++;
                break;
            }
        }
    }
    return NULL;
}
