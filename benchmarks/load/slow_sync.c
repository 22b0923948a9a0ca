/* Preloaded into the bot, it makes every sync of a file take MILLISECONDS longer. */
#define _GNU_SOURCE
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int file) {
    usleep(MILLISECONDS * 1000);
    return syscall(SYS_fsync, file);
}

int fdatasync(int file) {
    usleep(MILLISECONDS * 1000);
    return syscall(SYS_fdatasync, file);
}
