/* The code that a process has made at run time, and the names that it gives to that in
 * /tmp/perf-PID.map, as node, the JVM and Python do. It is shared, and can outlive the process. */
#pragma once

#include "linux/proc.h"

struct generated_code;

struct generated_code *generated_code_create(void);
struct generated_code *generated_code_retain(struct generated_code *code);
void generated_code_release(struct generated_code *code);

/* Reads the process's mappings again. */
void generated_code_refresh(struct generated_code *code, pid_t tid);
/* The one in which the address could be executed when those were last read, or NULL. */
const struct mapping *generated_code_mapping(const struct generated_code *code, uint64_t address);

/* Stands for the present moment, since one address can be given to one function after another. The
 * map is kept open from then on, as the program may remove it. */
uint64_t generated_code_mark(struct generated_code *code, pid_t tid);
/* Valid until the next call; NULL if the map has none. */
const char *generated_code_name(struct generated_code *code, uint64_t address, uint64_t mark);
