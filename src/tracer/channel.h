/* The tracer's end of its socket. Sending never blocks: what the driver does not take waits here.
 */
#pragma once

#include <poll.h>

#include "tracer/protocol.h"

struct channel;

struct channel *channel_create(int socket);

void channel_send(struct channel *channel, const struct notice *notice);
/* Sends what has waited, and returns what to poll for. */
struct pollfd channel_flush(struct channel *channel);
/* Whether so much is waiting that the driver must be stuck. */
bool channel_is_backed_up(const struct channel *channel);

enum channel_input { CHANNEL_EMPTY, CHANNEL_REQUEST, CHANNEL_CLOSED };
enum channel_input channel_receive(struct channel *channel, struct request *request);
