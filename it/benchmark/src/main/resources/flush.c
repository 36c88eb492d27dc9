/*
 * Preloaded into every process that is measured. It counts their flushes, and can make each one last a given time.
 * BENCHMARK_DISK names the file that holds both numbers; Disk.java is its other end.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static struct {
    int64_t flushes;
    volatile int64_t flush_ns;
} *disk;

__attribute__((constructor)) static void map_disk(void) {
    int file = syscall(SYS_openat, AT_FDCWD, getenv("BENCHMARK_DISK"), O_RDWR);
    disk = mmap(NULL, sizeof *disk, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (disk == MAP_FAILED) {
        perror("Cannot map BENCHMARK_DISK");
        abort();
    }
    close(file);
}

static int flush(long call, long first, long second, long third) {
    int64_t flush_ns = disk->flush_ns;
    struct timespec end;
    clock_gettime(CLOCK_MONOTONIC, &end);
    int result = syscall(call, first, second, third);
    __atomic_add_fetch(&disk->flushes, 1, __ATOMIC_RELAXED);
    if (flush_ns > 0) {
        end.tv_sec += (end.tv_nsec + flush_ns) / 1000000000;
        end.tv_nsec = (end.tv_nsec + flush_ns) % 1000000000;
        while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL) == EINTR) {}
    }
    return result;
}

int fsync(int file) {
    return flush(SYS_fsync, file, 0, 0);
}

/* Artemis's libaio journal calls this too, once for each batch of finished writes. */
int fdatasync(int file) {
    return flush(SYS_fdatasync, file, 0, 0);
}

int msync(void *start, size_t length, int flags) {
    return flags & MS_SYNC ? flush(SYS_msync, (long) start, length, flags) : syscall(SYS_msync, start, length, flags);
}

/*
 * A file that flushes with each write would escape both the count and the delay. The only one that a provider here opens
 * is Ratis's lock file, which is written once, at the start.
 */
int open64(const char *path, int flags, ...) {
    if (flags & O_DSYNC && !strstr(path, "/in_use.lock")) {
        fprintf(stderr, "The benchmark cannot count the flushes of %s, so it refuses O_DSYNC.\n", path);
        errno = EINVAL;
        return -1;
    }
    va_list rest;
    va_start(rest, flags);
    int mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, int) : 0;
    va_end(rest);
    return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

int open(const char *path, int flags, ...) __attribute__((alias("open64")));
