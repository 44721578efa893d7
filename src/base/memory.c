#include "base/memory.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "base/recycle.h"
#include "base/role.h"

typedef struct {
    atomic_size_t limit, used, used_by_blocks;
} Account;

// Sits just before a block. Aligning inside a plain malloc reuses freed blocks, where aligned_alloc fragments
// the heap.
typedef struct {
    void *start;
    size_t bytes;
    Account *account;
} Header;

enum { OVERHEAD = sizeof(Header) + 2 * (size_t)MEMORY_ALIGNMENT };

static Account accounts[ROLE_COUNT];
static atomic_llong until_failure = -1;
static _Thread_local void (*reclaimer)(void), (*last_resort)(void);

static bool failure_is_due(void) {
    return atomic_load_explicit(&until_failure, memory_order_relaxed) >= 0 && until_failure-- == 0;
}

static bool take_from_budget(size_t bytes) {
    Account *account = &accounts[thread_role];
    size_t most = account->limit;
    if (atomic_fetch_add(&account->used, bytes) + bytes <= most || most == 0) return true;
    account->used -= bytes;
    return false;
}

static bool take_or_reclaim(size_t bytes) {
    if (take_from_budget(bytes)) return true;
    if (!reclaimer) return false;
    reclaimer();
    if (take_from_budget(bytes)) return true;
    if (last_resort) last_resort();
    return take_from_budget(bytes);
}

// Blocks that are kept for reuse may fill only what the budget has to spare.
static void trim_to_budget(void) {
    size_t most = memory_limit(), taken = accounts[ROLE_SCRIPT].used;
    if (most > 0) recycle_trim(most > taken ? most - taken : 0);
}

static void *refuse(double bytes, Error *error) {
    error->kind = ERROR_MEMORY;
    snprintf(error->message, sizeof error->message, "out of memory: %.1f MiB more was needed",
             bytes / (1 << 20));
    return NULL;
}

static Header *header_of(void *block) { return (Header *)block - 1; }

void *memory_alloc(size_t count, size_t size, Error *error) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4 || failure_is_due() ||
        !take_or_reclaim(bytes + OVERHEAD))
        return refuse((double)count * (double)size, error);
    char *start = recycle_take(bytes + OVERHEAD);
    if (!start) {
        memory_refund(bytes + OVERHEAD);
        return refuse((double)bytes, error);
    }
    trim_to_budget();
    accounts[thread_role].used_by_blocks += bytes;
    char *block = start + sizeof(Header);
    block += -(uintptr_t)block % MEMORY_ALIGNMENT;
    *header_of(block) = (Header){start, bytes, &accounts[thread_role]};
    return block;
}

void *memory_zeroed(size_t count, size_t size, Error *error) {
    void *block = memory_alloc(count, size, error);
    return block ? memset(block, 0, count * size) : NULL;
}

void *memory_resize(void *block, size_t count, size_t size, Error *error) {
    void *resized = memory_alloc(count, size, error);
    if (!resized || !block) return resized;
    size_t before = header_of(block)->bytes, after = count * size;
    memcpy(resized, block, before < after ? before : after);
    memory_free(block);
    return resized;
}

void *memory_copy(const void *block, Error *error) {
    size_t bytes = ((const Header *)block)[-1].bytes;
    void *copy = memory_alloc(bytes, 1, error);
    return copy ? memcpy(copy, block, bytes) : NULL;
}

static void take_off_account(const Header *header) {
    header->account->used -= header->bytes + OVERHEAD;
    header->account->used_by_blocks -= header->bytes;
}

void memory_adopt(void *block) {
    Header *header = header_of(block);
    take_off_account(header);
    header->account = &accounts[thread_role];
    header->account->used += header->bytes + OVERHEAD;
    header->account->used_by_blocks += header->bytes;
}

void memory_free(void *block) {
    if (!block) return;
    Header header = *header_of(block);
    take_off_account(&header);
    recycle_give(header.start, header.bytes + OVERHEAD);
}

bool memory_charge(size_t bytes) {
    if (failure_is_due() || !take_from_budget(bytes)) return false;
    trim_to_budget();
    return true;
}

void memory_refund(size_t bytes) { accounts[thread_role].used -= bytes; }

void memory_set_limit(size_t bytes) { accounts[ROLE_SCRIPT].limit = bytes; }
size_t memory_limit(void) { return accounts[ROLE_SCRIPT].limit; }
size_t memory_used(void) { return accounts[thread_role].used; }
size_t memory_used_by_blocks(void) { return accounts[thread_role].used_by_blocks; }
void memory_set_reclaimer(void (*reclaim)(void)) { reclaimer = reclaim; }
void memory_set_last_resort(void (*give_up)(void)) { last_resort = give_up; }
long long memory_fail_after(long long count) { return atomic_exchange(&until_failure, count); }
