<?xml version="1.0" encoding="UTF-8"?>
<!-- A function can have several names: libc's differ with and without its debug info. -->
<prompts format="1">
  <hint name="sync" repeated="yes">
    <when>sys:fsync</when>
    <when>sys:fdatasync</when>
    <when>sys:msync</when>
    <when>sys:syncfs</when>
    <when>sys:sync_file_range</when>
    <ask>Can these writes share one commit?</ask>
  </hint>
  <hint name="tiny-writes" repeated="yes">
    <when bytes-under="256">sys:write</when>
    <when bytes-under="256">sys:pwrite64</when>
    <when bytes-under="256">sys:sendto</when>
    <when bytes-under="256">sys:send</when>
    <ask>These writes are under 256 bytes each. Can a buffer gather them, or is it flushed after every line?</ask>
  </hint>
  <hint name="tiny-reads" repeated="yes">
    <when bytes-under="256">sys:read</when>
    <when bytes-under="256">sys:pread64</when>
    <when bytes-under="256">sys:recvfrom</when>
    <when bytes-under="256">sys:recv</when>
    <ask>These reads are under 256 bytes each. Can one large read fill a buffer?</ask>
  </hint>
  <hint name="lock">
    <when>fn:*pthread_mutex_lock</when>
    <when>fn:*pthread_mutex_*edlock</when>
    <when>fn:*pthread_rwlock_*lock</when>
    <when>fn:*pthread_spin_lock</when>
    <when>fn:*lll_lock_wait*</when>
    <when>fn:std::sys::*::lock_contended</when>
    <when>sys:flock</when>
    <unless>fn:*pthread_rwlock_unlock</unless>
    <ask>Can this lock be held for less time, or can the data be split?</ask>
  </hint>
  <hint name="sleep" repeated="yes">
    <when>sys:clock_nanosleep*</when>
    <when>sys:nanosleep</when>
    <ask>It sleeps again and again. Is this a retry loop that could wait for the event itself?</ask>
  </hint>
  <hint name="name-lookup">
    <when>fn:getaddrinfo</when>
    <when>fn:getnameinfo</when>
    <when>fn:*gethostby*</when>
    <when>fn:*getpwnam*</when>
    <when>fn:*getpwuid*</when>
    <when>fn:*getgrnam*</when>
    <when>fn:*getgrgid*</when>
    <ask>Is the same name looked up each time? Can the answer be kept?</ask>
  </hint>
  <hint name="connect" repeated="yes">
    <when>sys:connect</when>
    <when>fn:SSL_connect</when>
    <when>fn:PQconnectdb</when>
    <when>fn:mysql_real_connect</when>
    <unless>fn:getaddrinfo</unless>
    <unless>fn:*nscd*</unless>
    <ask>It connects again and again. Can one connection stay open, or come from a pool?</ask>
  </hint>
  <hint name="allocation" repeated="yes">
    <when>fn:operator new</when>
    <when>fn:operator new[]</when>
    <when>fn:operator delete</when>
    <when>fn:malloc</when>
    <when>fn:calloc</when>
    <when>fn:free</when>
    <when>fn:__libc_malloc</when>
    <when>fn:__libc_calloc</when>
    <when>fn:__libc_free</when>
    <when>fn:_int_malloc</when>
    <when>fn:_int_free</when>
    <ask>Can these objects be reused, or be made outside the loop?</ask>
  </hint>
  <hint name="container-growth" repeated="yes">
    <when>fn:_M_realloc_insert</when>
    <when>fn:_M_realloc_append</when>
    <when>fn:_M_default_append</when>
    <when>fn:_M_rehash</when>
    <when>fn:_M_rehash_aux</when>
    <when>fn:_M_reallocate_map</when>
    <when>fn:__push_back_slow_path</when>
    <when>fn:grow_amortized</when>
    <when>fn:reserve_rehash</when>
    <when>fn:realloc</when>
    <when>fn:__libc_realloc</when>
    <ask>A container grows step by step. Can its size be reserved at the start?</ask>
  </hint>
  <hint name="string-copies" repeated="yes">
    <when>fn:basic_string::basic_string</when>
    <when>fn:basic_string::_M_construct</when>
    <when>fn:basic_string::_M_assign</when>
    <when>fn:*strdup</when>
    <when>fn:*strcpy*</when>
    <when>fn:*strcat*</when>
    <ask>Must these strings be copied? Can they be passed by reference, or moved?</ask>
  </hint>
  <hint name="exceptions" repeated="yes">
    <when>fn:__cxa_throw</when>
    <when>fn:__cxa_rethrow</when>
    <when>fn:_Unwind_RaiseException</when>
    <when>fn:_Unwind_Resume</when>
    <ask>Are exceptions thrown in the ordinary course of things? Can a return value say the same?</ask>
  </hint>
  <hint name="formatting" repeated="yes">
    <when>fn:*printf</when>
    <when>fn:*printf_chk</when>
    <when>fn:*printf_internal</when>
    <when>fn:*strftime*</when>
    <when>fn:*syslog</when>
    <when>fn:std::ostream::_M_insert*</when>
    <when>fn:basic_ostream::_M_insert</when>
    <when>fn:core::fmt::write</when>
    <unless>sys:write</unless>
    <ask>Does anyone read this text? Can it be logged less, or formatted only when it is needed?</ask>
  </hint>
  <hint name="processes" repeated="yes">
    <when>fn:system</when>
    <when>fn:do_system</when>
    <when>fn:*popen</when>
    <when>fn:*pclose</when>
    <when>fn:*posix_spawn*</when>
    <when>fn:fork</when>
    <when>fn:__libc_fork</when>
    <when>sys:vfork</when>
    <when>sys:wait4</when>
    <when>sys:waitid</when>
    <ask>It starts a process again and again. Can a library call do the job, or one process do all of it?</ask>
  </hint>
  <hint name="file-lookups" repeated="yes">
    <when>sys:openat</when>
    <when>sys:open</when>
    <when>sys:newfstatat</when>
    <when>sys:statx</when>
    <when>sys:stat</when>
    <when>sys:lstat</when>
    <when>sys:access</when>
    <when>sys:faccessat*</when>
    <when>sys:readlink*</when>
    <unless>fn:*dl_map_object*</unless>
    <unless>fn:getaddrinfo</unless>
    <ask>Files are opened or examined again and again. Can they stay open, or the answers be kept?</ask>
  </hint>
  <hint name="regex-compilation" repeated="yes">
    <when>fn:regcomp</when>
    <when>fn:__regcomp</when>
    <when>fn:pcre2_compile*</when>
    <when>fn:_Compiler::_Compiler</when>
    <ask>Is the same expression compiled each time? Can it be compiled once?</ask>
  </hint>
</prompts>
