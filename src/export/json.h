/* The JSON report; docs/reports.md lists its keys. */
#pragma once

#include <stdio.h>

#include "analysis/selection.h"
#include "hints/prompts.h"

void export_json(FILE *stream, const struct selection *selection, const struct prompts *prompts);
