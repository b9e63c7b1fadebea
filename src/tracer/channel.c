#include "tracer/channel.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "base/alloc.h"

enum { MOST_WAITING = 8000 };

struct channel {
    int socket;
    bool is_closed;
    struct notice *waiting;
    size_t count, sent;
};

struct channel *channel_create(int socket)
{
    struct channel *channel = xcalloc(1, sizeof *channel);
    channel->socket = socket;
    return channel;
}

static bool is_taken(const struct channel *channel, const struct notice *notice)
{
    return send(channel->socket, notice, sizeof *notice, MSG_DONTWAIT | MSG_NOSIGNAL) >= 0 ||
           errno == EPIPE || errno == ECONNRESET;
}

void channel_send(struct channel *channel, const struct notice *notice)
{
    if (!channel->is_closed && (channel->count || !is_taken(channel, notice)))
        *APPEND(channel->waiting, channel->count) = *notice;
}

struct pollfd channel_flush(struct channel *channel)
{
    while (channel->sent < channel->count && is_taken(channel, &channel->waiting[channel->sent]))
        channel->sent++;
    if (channel->sent * 2 >= channel->count && channel->sent) {
        channel->count -= channel->sent;
        memmove(channel->waiting, channel->waiting + channel->sent,
                channel->count * sizeof *channel->waiting);
        channel->sent = 0;
    }
    return (struct pollfd){channel->is_closed ? -1 : channel->socket,
                           channel->count ? POLLIN | POLLOUT : POLLIN, 0};
}

bool channel_is_backed_up(const struct channel *channel)
{
    return channel->count - channel->sent > MOST_WAITING;
}

enum channel_input channel_receive(struct channel *channel, struct request *request)
{
    ssize_t size = recv(channel->socket, request, sizeof *request, MSG_DONTWAIT);
    if (size == sizeof *request)
        return CHANNEL_REQUEST;
    if (size < 0 && errno == EAGAIN)
        return CHANNEL_EMPTY;
    channel->is_closed = true;
    channel->count = channel->sent = 0;
    return CHANNEL_CLOSED;
}
