"""The system calls that a bot may make, as seccomp filters."""

import errno
import fcntl
import mmap
import signal
import termios
from tempfile import TemporaryFile

import pyseccomp as seccomp

# What Python, numpy, Node and the runtimes of C, Go and Rust need. Any other call fails as if the kernel lacked it.
# Left out on purpose: sockets, memory that no process counts (memfd_create, System V), timers that could wake a stopped
# bot, ways to watch a file that another game shares, and clone3, whose flags a filter can't read.
_ALLOWED = """
    read readv pread64 preadv write writev pwrite64 pwritev lseek close close_range dup dup2 dup3 sendfile
    open openat creat stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 getdents getdents64
    readlink readlinkat getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat
    symlink symlinkat chmod fchmod fchmodat umask utimensat truncate ftruncate fallocate fsync fdatasync
    pipe pipe2 socketpair sendto recvfrom shutdown getsockname getpeername getsockopt eventfd eventfd2
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
    brk mmap mremap munmap mprotect madvise msync membarrier pkey_alloc pkey_free pkey_mprotect
    clone fork vfork execve exit exit_group wait4 waitid futex set_tid_address set_robust_list rseq arch_prctl
    sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack restart_syscall
    kill tkill tgkill pause alarm setitimer getitimer timerfd_create timerfd_settime timerfd_gettime
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups getpriority capget
    getrlimit setrlimit prlimit64 uname sysinfo getrandom
"""
_PR_SET_NAME, _PR_GET_NAME = 15, 16
_ALLOWED_OPERATIONS = {  # By the call and the place of the argument that names the operation.
    ("fcntl", 1): (
        *(fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETLK),
        *(fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL),
    ),
    ("ioctl", 1): (termios.FIONBIO, termios.FIONREAD, termios.FIOCLEX, termios.FIONCLEX, termios.TCGETS),
    ("prctl", 0): (_PR_SET_NAME, _PR_GET_NAME),
}
_CLONE_THREAD = 0x10000
_MAP_HUGETLB = 0x40000
_INT = 0xFFFFFFFF  # The kernel ignores the rest of the register.


def filters() -> list[bytes]:
    """BPF programs, in the order in which to load them. The strictest answer holds."""
    return [_compiled(_refusals()), _compiled(_allowances())]


def _allowances() -> seccomp.SyscallFilter:
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    for name in _ALLOWED.split():
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:  # Arm lacks the older calls.
            rules.add_rule(seccomp.ALLOW, name)
    for (name, place), operations in _ALLOWED_OPERATIONS.items():
        for operation in operations:
            rules.add_rule(seccomp.ALLOW, name, seccomp.Arg(place, seccomp.EQ, operation))
    # Two games could talk through locks on a file that both see. SQLite needs them to succeed, so they do nothing.
    rules.add_rule(seccomp.ERRNO(0), "flock")
    for operation in fcntl.F_SETLK, fcntl.F_SETLKW:
        rules.add_rule(seccomp.ERRNO(0), "fcntl", seccomp.Arg(1, seccomp.EQ, operation))
    return rules


def _refusals() -> seccomp.SyscallFilter:
    rules, refuse = seccomp.SyscallFilter(seccomp.ALLOW), seccomp.ERRNO(errno.EPERM)
    # Limits are per process. An error could be swallowed or garbled, but SIGSYS lets the arena name the cause.
    rules.add_rule(seccomp.KILL_PROCESS, "fork")
    rules.add_rule(seccomp.KILL_PROCESS, "vfork")
    rules.add_rule(seccomp.KILL_PROCESS, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, 0))
    # A thread that kept sending SIGCONT would cancel the stop at the end of the turn.
    for name, place in ("kill", 1), ("tkill", 1), ("tgkill", 2):
        rules.add_rule(refuse, name, seccomp.Arg(place, seccomp.MASKED_EQ, _INT, signal.SIGCONT))
    # Such pages can be held without showing in the resident size.
    for flags in mmap.MAP_SHARED | mmap.MAP_ANONYMOUS, _MAP_HUGETLB:
        rules.add_rule(refuse, "mmap", seccomp.Arg(3, seccomp.MASKED_EQ, flags, flags))
    rules.add_rule(refuse, "prlimit64", seccomp.Arg(0, seccomp.NE, 0))
    return rules


def _compiled(rules: seccomp.SyscallFilter) -> bytes:
    rules.set_attr(seccomp.Attr.ACT_BADARCH, seccomp.KILL_PROCESS)
    with TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()
