#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/spelling.h"
#include "cli/options.h"

/* A closed stream's number must not go to a file of ours. The program still finds it closed. */
static void fill_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY | O_CLOEXEC);
}

static void do_nothing(int signal)
{
    (void)signal;
}

/* A write past the limit on file sizes then fails like any other. Unlike SIG_IGN, a handler does
 * not pass to the program. */
static void survive_size_limit(void)
{
    if (signal(SIGXFSZ, do_nothing) == SIG_IGN)
        signal(SIGXFSZ, SIG_IGN);
}

static const struct cli_command *find_command(const char *name)
{
    struct suggestions close = {.typed = name};
    for (size_t i = 0; i < cli_command_count; i++)
        if (same_string(cli_commands[i].name, name))
            return &cli_commands[i];
    for (size_t i = 0; i < cli_command_count; i++)
        suggestions_consider(&close, cli_commands[i].name);
    AUTO_FREE char *question = suggestions_finish(&close);
    complain("there is no command %s.%s", name,
             *question ? question : " To sample a program: midstride run -f FUNCTION -- ./program");
    return NULL;
}

static int run_command(const struct cli_command *command, int count, char **arguments)
{
    AUTO_ERROR struct error error = {0};
    struct settings settings;
    int status = 0;
    alloc_set_failure_status(command->failure_status);
    if (!settings_parse(&settings, command, count, arguments, &error)) {
        complain("%s See `midstride %s --help`.", error.message, command->name);
        status = command->failure_status;
    } else if (settings.help) {
        print_help(command);
    } else {
        status = command->run(&settings);
    }
    settings_deinit(&settings);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write to standard output: %s", strerror(errno));
        return command->failure_status;
    }
    return status;
}

static int generate(const char *what)
{
    static const struct {
        const char *name;
        void (*print)(void);
    } files[] = {
        {"man", print_manual}, {"bash", print_bash_completion}, {"zsh", print_zsh_completion}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (same_string(files[i].name, what)) {
            files[i].print();
            return fflush(stdout) == 0 ? 0 : STATUS_BAD_CALL;
        }
    }
    complain("--generate takes man, bash or zsh.");
    return STATUS_BAD_CALL;
}

int main(int count, char **arguments)
{
    fill_closed_streams();
    survive_size_limit();
    use_utf8();
    const char *first = count > 1 ? arguments[1] : NULL;
    bool asks_for_help =
        same_string(first, "--help") || same_string(first, "-h") || same_string(first, "help");
    if (same_string(first, "--version")) {
        puts("midstride " MIDSTRIDE_VERSION);
        return 0;
    }
    if (same_string(first, "--generate"))
        return generate(arguments[2]);
    if (!first || (asks_for_help && count == 2)) {
        print_overview(first ? stdout : stderr);
        return first ? 0 : STATUS_BAD_CALL;
    }
    const struct cli_command *command = find_command(arguments[asks_for_help ? 2 : 1]);
    if (!command)
        return STATUS_BAD_CALL;
    if (!asks_for_help)
        return run_command(command, count - 1, arguments + 1);
    print_help(command);
    return 0;
}
