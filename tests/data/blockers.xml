<?xml version="1.0" encoding="UTF-8"?>
<midstride format="1" seed="3142163374">
 <word>./blocked</word>
 <word>chain</word>
 <word>1</word>
 <scope function="handle" method="breakpoint" seconds="1.02424858" stop-seconds="0.029656875" n="20" followed="all" calls="25"/>
 <cpu kernel-share="0" faults-per-second="0" throttled-seconds="0"/>
 <call-times max="0.048636362">
  <bin count="1" total="0.039083276"/>
  <bin count="3" total="0.118394886"/>
  <bin count="7" total="0.278881144"/>
  <bin count="4" total="0.160706993"/>
  <bin count="4" total="0.162238697"/>
  <bin count="1" total="0.042009253"/>
  <bin count="1" total="0.042845223"/>
  <bin count="1" total="0.043434963"/>
  <bin count="2" total="0.088017781"/>
  <bin count="1" total="0.048636362"/>
 </call-times>
 <pauses max="0.000601789">
  <bin count="1" total="6.47059996e-05"/>
  <bin count="1" total="6.85819996e-05"/>
  <bin count="1" total="7.02040006e-05"/>
  <bin count="1" total="7.22060004e-05"/>
  <bin count="1" total="7.36089996e-05"/>
  <bin count="1" total="7.41899994e-05"/>
  <bin count="2" total="0.000155991"/>
  <bin count="1" total="7.96579998e-05"/>
  <bin count="1" total="8.49360003e-05"/>
  <bin count="2" total="0.000173978"/>
  <bin count="1" total="8.74990001e-05"/>
  <bin count="1" total="8.93220003e-05"/>
  <bin count="2" total="0.000191804"/>
  <bin count="1" total="9.80449995e-05"/>
  <bin count="1" total="0.000109912"/>
  <bin count="1" total="0.000110664"/>
  <bin count="1" total="0.000113788"/>
  <bin count="1" total="0.00011498"/>
  <bin count="3" total="0.000347053"/>
  <bin count="1" total="0.000117123001"/>
  <bin count="1" total="0.000119036"/>
  <bin count="1" total="0.000120459"/>
  <bin count="1" total="0.00012168"/>
  <bin count="1" total="0.000123291999"/>
  <bin count="1" total="0.000124645"/>
  <bin count="3" total="0.0003795"/>
  <bin count="1" total="0.000127718999"/>
  <bin count="1" total="0.000131875"/>
  <bin count="1" total="0.000132466"/>
  <bin count="1" total="0.000136252001"/>
  <bin count="1" total="0.000143583"/>
  <bin count="1" total="0.000146677"/>
  <bin count="1" total="0.000154117"/>
  <bin count="1" total="0.000155559999"/>
  <bin count="1" total="0.000160035999"/>
  <bin count="2" total="0.000327640001"/>
  <bin count="1" total="0.000168018"/>
  <bin count="1" total="0.000169941"/>
  <bin count="1" total="0.000172063999"/>
  <bin count="4" total="0.000708929001"/>
  <bin count="1" total="0.000178513001"/>
  <bin count="1" total="0.000180097"/>
  <bin count="1" total="0.000182178999"/>
  <bin count="5" total="0.000929826"/>
  <bin count="3" total="0.000563454"/>
  <bin count="1" total="0.000190671"/>
  <bin count="3" total="0.000580958999"/>
  <bin count="1" total="0.000198293"/>
  <bin count="1" total="0.000198393"/>
  <bin count="4" total="0.000806231001"/>
  <bin count="1" total="0.000202691001"/>
  <bin count="1" total="0.000206074"/>
  <bin count="1" total="0.000209691"/>
  <bin count="1" total="0.000211553001"/>
  <bin count="3" total="0.000641078"/>
  <bin count="1" total="0.000218984"/>
  <bin count="2" total="0.000481182"/>
  <bin count="1" total="0.000242649"/>
  <bin count="1" total="0.00024992"/>
  <bin count="1" total="0.000258703"/>
  <bin count="2" total="0.000524075"/>
  <bin count="1" total="0.000265633"/>
  <bin count="1" total="0.000269878999"/>
  <bin count="1" total="0.000288421999"/>
  <bin count="1" total="0.000299722999"/>
  <bin count="1" total="0.000329382"/>
  <bin count="1" total="0.000346263"/>
  <bin count="1" total="0.000376006"/>
  <bin count="1" total="0.000538726"/>
  <bin count="1" total="0.000601789"/>
 </pauses>
 <run exit-code="0" wall="1.04687033" user="0.319569" system="0.021837" calls="25" call-seconds="1.02424858" max-rss-kb="1700" minor-faults="103" context-switches="1692" host="vm"/>
 <module path="/usr/lib/x86_64-linux-gnu/libc.so.6" build-id="f87f3a7b85ecfce76226e7540bdc6dff59f799d7"/>
 <module path="/src/blocked" build-id="833f0f01d1c52fa0bc63a6dffbcc70adf83a89f9" executable="1"/>
 <source file="/src/blocked.c">
  <line number="64">    return t.tv_sec + t.tv_nsec / 1e9;</line>
  <line number="65">}</line>
  <line number="66"></line>
  <line number="67">static double now(void) { return read_clock(CLOCK_MONOTONIC); }</line>
  <line number="68"></line>
  <line number="69">APART void rebuild(const char *index)</line>
  <line number="70">{</line>
  <line number="71">    double began = now();</line>
  <line number="72">    usleep(30000);</line>
  <line number="73">    shared-&gt;rebuild += now() - began + !index;</line>
  <line number="74">}</line>
  <line number="75"></line>
  <line number="76">APART void append(void)</line>
  <line number="77">{</line>
  <line number="78">    double began = now();</line>
  <line number="79">    unsigned state = sink;</line>
  <line number="80">    for (int i = 0; i &lt; 6000000; i++) /* a fixed amount, so that a pause makes it take longer */</line>
  <line number="81">        state = (state ^ state &gt;&gt; 7) * 31 + i;</line>
  <line number="82">    sink = state;</line>
  <line number="83">    shared-&gt;append += now() - began;</line>
  <line number="84">}</line>
  <line number="85"></line>
  <line number="86">static void *job(void *unused)</line>
  <line number="87">{</line>
  <line number="88">    rebuild("orders_by_date");</line>
  <line number="89">    append();</line>
  <line number="90">    return unused;</line>
  <line number="91">}</line>
  <line number="92"></line>
  <line number="93">APART void *noise(void *unused)</line>
  <line number="94">{</line>
  <line number="95">    for (;;) {</line>
  <line number="96">        for (int i = 0; i &lt; 100000; i++)</line>
  <line number="97">            sink++;</line>
  <line number="127">}</line>
  <line number="128"></line>
  <line number="129">static void *go_between(void *unused)</line>
  <line number="130">{</line>
  <line number="131">    for (;;) {</line>
  <line number="132">        take(&amp;relay);</line>
  <line number="133">        pthread_mutex_lock(&amp;outer);</line>
  <line number="134">        sem_post(&amp;shared-&gt;held);</line>
  <line number="135">        pthread_mutex_lock(&amp;inner);</line>
  <line number="136">        pthread_mutex_unlock(&amp;inner);</line>
  <line number="137">        pthread_mutex_unlock(&amp;outer);</line>
  <line number="138">    }</line>
  <line number="139">    return unused;</line>
  <line number="140">}</line>
  <line number="141"></line>
  <line number="142">static void *helper(void *unused)</line>
  <line number="143">{</line>
  <line number="150">    }</line>
  <line number="151">    for (;;) {</line>
  <line number="152">        take(&amp;shared-&gt;go);</line>
  <line number="153">        if (is("mutex")) {</line>
  <line number="154">            pthread_mutex_lock(&amp;outer), sem_post(&amp;shared-&gt;held), job(NULL), pthread_mutex_unlock(&amp;outer);</line>
  <line number="155">        } else if (is("rwlock")) {</line>
  <line number="156">            pthread_rwlock_wrlock(&amp;table), sem_post(&amp;shared-&gt;held), job(NULL), pthread_rwlock_unlock(&amp;table);</line>
  <line number="157">        } else if (is("chain")) {</line>
  <line number="158">            pthread_mutex_lock(&amp;inner), sem_post(&amp;relay), job(NULL), pthread_mutex_unlock(&amp;inner);</line>
  <line number="159">        } else if (is("deadlock")) {</line>
  <line number="160">            pthread_mutex_lock(&amp;inner), sem_post(&amp;shared-&gt;held), pthread_mutex_lock(&amp;outer);</line>
  <line number="161">        } else if (locks_file()) {</line>
  <line number="162">            set_lock(own_file, 1), sem_post(&amp;shared-&gt;held), job(NULL), set_lock(own_file, 0);</line>
  <line number="163">        } else if (is("semaphore")) {</line>
  <line number="164">            job(NULL), sem_post(&amp;answered);</line>
  <line number="165">        } else {</line>
  <line number="166">            job(NULL);</line>
  <line number="173">    return unused;</line>
  <line number="174">}</line>
  <line number="175"></line>
  <line number="176">APART void handle(void)</line>
  <line number="177">{</line>
  <line number="178">    pthread_t thread;</line>
  <line number="179">    char byte = 0;</line>
  <line number="180">    if (is("mutex") || is("chain")) {</line>
  <line number="181">        pthread_mutex_lock(&amp;outer), pthread_mutex_unlock(&amp;outer);</line>
  <line number="182">    } else if (is("rwlock")) {</line>
  <line number="183">        pthread_rwlock_rdlock(&amp;table), pthread_rwlock_unlock(&amp;table);</line>
  <line number="184">    } else if (is("deadlock")) {</line>
  <line number="185">        pthread_mutex_lock(&amp;outer), sem_post(&amp;shared-&gt;go), take(&amp;shared-&gt;held);</line>
  <line number="186">        pthread_mutex_lock(&amp;inner);</line>
  <line number="187">    } else if (is("timeout")) {</line>
  <line number="188">        double until = read_clock(CLOCK_REALTIME) + 0.04;</line>
  <line number="189">        pthread_mutex_lock(&amp;outer);</line>
  <line number="295">        signal(SIGALRM, end_deadlock), ualarm(seconds &lt; 1 ? seconds * 1e6 : 999999, 0);</line>
  <line number="296"></line>
  <line number="297">    long calls = 0;</line>
  <line number="298">    double began = now(), cpu_began = read_clock(CLOCK_THREAD_CPUTIME_ID);</line>
  <line number="299">    for (; now() &lt; began + seconds; calls++) {</line>
  <line number="300">        if (is("mutex") || is("rwlock") || is("chain") || locks_file())</line>
  <line number="301">            sem_post(&amp;shared-&gt;go), take(&amp;shared-&gt;held);</line>
  <line number="302">        in_calls -= now();</line>
  <line number="303">        handle();</line>
  <line number="304">        in_calls += now();</line>
  <line number="305">    }</line>
  <line number="306">    if (locks_file())</line>
  <line number="307">        unlink(lock_path);</line>
  <line number="308">    printf("{\\"rebuild\\": %.3f, \\"starved\\": %.3f, \\"call_ms\\": %.2f}\\n",</line>
  <line number="309">           shared-&gt;rebuild / (shared-&gt;rebuild + shared-&gt;append + 1e-9),</line>
  <line number="310">           1 - (read_clock(CLOCK_THREAD_CPUTIME_ID) - cpu_began) / (now() - began), 1e3 * in_calls / calls);</line>
  <line number="311">    return 0;</line>
 </source>
 <place id="1" function="futex_wait" file="./nptl/../sysdeps/nptl/futex-internal.h" line="146" module="/usr/lib/x86_64-linux-gnu/libc.so.6" instruction="cmp    $0xfffffffffffff000,%rax" offset="0x85d4b"/>
 <place id="2" function="__lll_lock_wait" file="./nptl/./nptl/lowlevellock.c" line="49" module="/usr/lib/x86_64-linux-gnu/libc.so.6" instruction="cmp    $0xfffffffffffff000,%rax" offset="0x85d4b"/>
 <place id="3" function="lll_mutex_lock_optimized" file="./nptl/./nptl/pthread_mutex_lock.c" line="48" module="/usr/lib/x86_64-linux-gnu/libc.so.6" instruction="call   &lt;__GI___lll_lock_wait&gt;" offset="0x8bba2"/>
 <place id="4" function="___pthread_mutex_lock" file="./nptl/./nptl/pthread_mutex_lock.c" line="93" module="/usr/lib/x86_64-linux-gnu/libc.so.6" instruction="call   &lt;__GI___lll_lock_wait&gt;" offset="0x8bba2"/>
 <place id="5" function="handle" file="/src/blocked.c" line="181" module="/src/blocked" instruction="call   &lt;pthread_mutex_lock@plt&gt;" offset="0x3367"/>
 <place id="6" function="main" file="/src/blocked.c" line="303" module="/src/blocked" instruction="call   &lt;handle&gt;" offset="0x277f"/>
 <place id="7" function="__clock_nanosleep" file="./time/../sysdeps/unix/sysv/linux/clock_nanosleep.c" line="48" module="/usr/lib/x86_64-linux-gnu/libc.so.6" instruction="mov    %r8d,%edi" offset="0xcec85"/>
 <place id="8" function="__nanosleep" file="./posix/../sysdeps/unix/sysv/linux/nanosleep.c" line="25" module="/usr/lib/x86_64-linux-gnu/libc.so.6" instruction="call   &lt;__GI___clock_nanosleep&gt;" offset="0xd3593"/>
 <place id="9" function="usleep" file="./misc/../sysdeps/posix/usleep.c" line="31" module="/usr/lib/x86_64-linux-gnu/libc.so.6" instruction="call   &lt;__GI___nanosleep&gt;" offset="0xfe9b5"/>
 <place id="10" function="rebuild" file="/src/blocked.c" line="72" module="/src/blocked" instruction="call   &lt;usleep@plt&gt;" offset="0x2ebd"/>
 <place id="11" function="job" file="/src/blocked.c" line="88" module="/src/blocked" instruction="call   &lt;rebuild&gt;" offset="0x3270"/>
 <place id="12" function="helper" file="/src/blocked.c" line="158" module="/src/blocked" instruction="call   &lt;rebuild&gt;" offset="0x3270"/>
 <place id="13" function="start_thread" file="./nptl/./nptl/pthread_create.c" line="442" module="/usr/lib/x86_64-linux-gnu/libc.so.6" instruction="call   *0x638(%rax)" offset="0x88915"/>
 <place id="14" function="clone3" file="./misc/../sysdeps/unix/sysv/linux/x86_64/clone3.S" line="81" module="/usr/lib/x86_64-linux-gnu/libc.so.6" instruction="call   *%rdx" offset="0x10900c"/>
 <place id="15" function="go_between" file="/src/blocked.c" line="135" module="/src/blocked" instruction="call   &lt;pthread_mutex_lock@plt&gt;" offset="0x2d8c"/>
 <place id="16" function="[blocked by holder]" offset="0x0"/>
 <place id="17" function="append" file="/src/blocked.c" line="81" module="/src/blocked" instruction="xor    %eax,%edx" offset="0x2f75"/>
 <place id="18" function="job" file="/src/blocked.c" line="89" module="/src/blocked" instruction="call   &lt;append&gt;" offset="0x3275"/>
 <place id="19" function="helper" file="/src/blocked.c" line="158" module="/src/blocked" instruction="call   &lt;append&gt;" offset="0x3275"/>
 <place id="20" function="append" file="/src/blocked.c" line="81" module="/src/blocked" instruction="shl    $0x5,%eax" offset="0x2f79"/>
 <slow-call weight="1" run="1" seconds="0.371581098" pid="20355" tid="20355" thread="blocked" call="10" call-seconds="0.048636362" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">9</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.9171849" pid="20355" tid="20355" thread="blocked" call="23" call-seconds="0.044135947" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">22</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.583327616" pid="20355" tid="20355" thread="blocked" call="15" call-seconds="0.043881834" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">14</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="1.00244081" pid="20355" tid="20355" thread="blocked" call="25" call-seconds="0.043434963" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">24</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.791508674" pid="20355" tid="20355" thread="blocked" call="20" call-seconds="0.042845223" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">19</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.04442659" pid="20355" tid="20355" thread="blocked" call="2" call-seconds="0.042009253" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">1</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.003043012" pid="20355" tid="20355" thread="blocked" call="1" call-seconds="0.04070901" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">0</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.169016928" pid="20355" tid="20355" thread="blocked" call="5" call-seconds="0.040601653" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">4</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.087229842" pid="20355" tid="20355" thread="blocked" call="3" call-seconds="0.040466442" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">2</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.83506773" pid="20355" tid="20355" thread="blocked" call="21" call-seconds="0.040461592" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">20</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.330250268" pid="20355" tid="20355" thread="blocked" call="9" call-seconds="0.040352118" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">8</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.710188368" pid="20355" tid="20355" thread="blocked" call="18" call-seconds="0.040196335" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">17</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.128296512" pid="20355" tid="20355" thread="blocked" call="4" call-seconds="0.040105599" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">3</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.876445124" pid="20355" tid="20355" thread="blocked" call="22" call-seconds="0.040052941" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">21</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.421612834" pid="20355" tid="20355" thread="blocked" call="11" call-seconds="0.040004787" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">10</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.210190116" pid="20355" tid="20355" thread="blocked" call="6" call-seconds="0.039983616" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">5</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.751039118" pid="20355" tid="20355" thread="blocked" call="19" call-seconds="0.039843711" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">18</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.502448998" pid="20355" tid="20355" thread="blocked" call="13" call-seconds="0.03981462" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">12</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.669741832" pid="20355" tid="20355" thread="blocked" call="17" call-seconds="0.039802744" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">16</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.542872556" pid="20355" tid="20355" thread="blocked" call="14" call-seconds="0.039748145" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">13</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 </slow-call>
 <sample weight="1" run="1" seconds="0.029841104" pid="20355" tid="20355" thread="blocked" call="1" call-seconds="0.04070901" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">0</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="1" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-512</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="1" pid="20355" tid="20356" thread="blocked" syscall="clock_nanosleep" waiting="1" relation="holder">
  <frame place="7" address="0x7fda14399c85">
   <local name="sc_cancel_oldtype">0</local>
   <local name="sc_ret">&lt;optimized out&gt;</local>
   <argument name="clock_id">0</argument>
   <argument name="clock_id@entry">0</argument>
   <argument name="flags">0</argument>
   <argument name="flags@entry">0</argument>
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="r">&lt;optimized out&gt;</local>
  </frame>
  <frame place="8" address="0x7fda1439e593">
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="ret">&lt;optimized out&gt;</local>
  </frame>
  <frame place="9" address="0x7fda143c99b5">
   <argument name="useconds">30000</argument>
   <argument name="useconds@entry">30000</argument>
   <local name="ts">{tv_sec = 0, tv_nsec = 30000000}</local>
  </frame>
  <frame place="10" address="0x55bfd933febd">
   <argument name="index">0x55bfd9341032 "orders_by_date"</argument>
   <argument name="index@entry">0x55bfd9341032 "orders_by_date"</argument>
   <local name="began">&lt;optimized out&gt;</local>
  </frame>
  <frame place="11" address="0x55bfd9340270">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="12" address="0x55bfd9340270">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.061215876" pid="20355" tid="20355" thread="blocked" call="2" call-seconds="0.042009253" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">1</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="1" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="1" pid="20355" tid="20356" thread="blocked" syscall="clock_nanosleep" waiting="1" relation="holder">
  <frame place="7" address="0x7fda14399c85">
   <local name="sc_cancel_oldtype">0</local>
   <local name="sc_ret">&lt;optimized out&gt;</local>
   <argument name="clock_id">0</argument>
   <argument name="clock_id@entry">0</argument>
   <argument name="flags">0</argument>
   <argument name="flags@entry">0</argument>
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="r">&lt;optimized out&gt;</local>
  </frame>
  <frame place="8" address="0x7fda1439e593">
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="ret">&lt;optimized out&gt;</local>
  </frame>
  <frame place="9" address="0x7fda143c99b5">
   <argument name="useconds">30000</argument>
   <argument name="useconds@entry">30000</argument>
   <local name="ts">{tv_sec = 0, tv_nsec = 30000000}</local>
  </frame>
  <frame place="10" address="0x55bfd933febd">
   <argument name="index">0x55bfd9341032 "orders_by_date"</argument>
   <argument name="index@entry">0x55bfd9341032 "orders_by_date"</argument>
   <local name="began">&lt;optimized out&gt;</local>
  </frame>
  <frame place="11" address="0x55bfd9340270">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="12" address="0x55bfd9340270">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.105723991" pid="20355" tid="20355" thread="blocked" call="3" call-seconds="0.040466442" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">2</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="1" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="1" pid="20355" tid="20356" thread="blocked" syscall="clock_nanosleep" waiting="1" relation="holder">
  <frame place="7" address="0x7fda14399c85">
   <local name="sc_cancel_oldtype">0</local>
   <local name="sc_ret">&lt;optimized out&gt;</local>
   <argument name="clock_id">0</argument>
   <argument name="clock_id@entry">0</argument>
   <argument name="flags">0</argument>
   <argument name="flags@entry">0</argument>
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="r">&lt;optimized out&gt;</local>
  </frame>
  <frame place="8" address="0x7fda1439e593">
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="ret">&lt;optimized out&gt;</local>
  </frame>
  <frame place="9" address="0x7fda143c99b5">
   <argument name="useconds">30000</argument>
   <argument name="useconds@entry">30000</argument>
   <local name="ts">{tv_sec = 0, tv_nsec = 30000000}</local>
  </frame>
  <frame place="10" address="0x55bfd933febd">
   <argument name="index">0x55bfd9341032 "orders_by_date"</argument>
   <argument name="index@entry">0x55bfd9341032 "orders_by_date"</argument>
   <local name="began">&lt;optimized out&gt;</local>
  </frame>
  <frame place="11" address="0x55bfd9340270">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="12" address="0x55bfd9340270">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.193632332" pid="20355" tid="20355" thread="blocked" call="5" call-seconds="0.040601653" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">4</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="1" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="1" pid="20355" tid="20356" thread="blocked" syscall="clock_nanosleep" waiting="1" relation="holder">
  <frame place="7" address="0x7fda14399c85">
   <local name="sc_cancel_oldtype">0</local>
   <local name="sc_ret">&lt;optimized out&gt;</local>
   <argument name="clock_id">0</argument>
   <argument name="clock_id@entry">0</argument>
   <argument name="flags">0</argument>
   <argument name="flags@entry">0</argument>
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="r">&lt;optimized out&gt;</local>
  </frame>
  <frame place="8" address="0x7fda1439e593">
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="ret">&lt;optimized out&gt;</local>
  </frame>
  <frame place="9" address="0x7fda143c99b5">
   <argument name="useconds">30000</argument>
   <argument name="useconds@entry">30000</argument>
   <local name="ts">{tv_sec = 0, tv_nsec = 30000000}</local>
  </frame>
  <frame place="10" address="0x55bfd933febd">
   <argument name="index">0x55bfd9341032 "orders_by_date"</argument>
   <argument name="index@entry">0x55bfd9341032 "orders_by_date"</argument>
   <local name="began">&lt;optimized out&gt;</local>
  </frame>
  <frame place="11" address="0x55bfd9340270">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="12" address="0x55bfd9340270">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.220726772" pid="20355" tid="20355" thread="blocked" call="6" call-seconds="0.039983616" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">5</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="1" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="1" pid="20355" tid="20356" thread="blocked" syscall="clock_nanosleep" waiting="1" relation="holder">
  <frame place="7" address="0x7fda14399c85">
   <local name="sc_cancel_oldtype">0</local>
   <local name="sc_ret">&lt;optimized out&gt;</local>
   <argument name="clock_id">0</argument>
   <argument name="clock_id@entry">0</argument>
   <argument name="flags">0</argument>
   <argument name="flags@entry">0</argument>
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="r">&lt;optimized out&gt;</local>
  </frame>
  <frame place="8" address="0x7fda1439e593">
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="ret">&lt;optimized out&gt;</local>
  </frame>
  <frame place="9" address="0x7fda143c99b5">
   <argument name="useconds">30000</argument>
   <argument name="useconds@entry">30000</argument>
   <local name="ts">{tv_sec = 0, tv_nsec = 30000000}</local>
  </frame>
  <frame place="10" address="0x55bfd933febd">
   <argument name="index">0x55bfd9341032 "orders_by_date"</argument>
   <argument name="index@entry">0x55bfd9341032 "orders_by_date"</argument>
   <local name="began">&lt;optimized out&gt;</local>
  </frame>
  <frame place="11" address="0x55bfd9340270">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="12" address="0x55bfd9340270">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.264065272" pid="20355" tid="20355" thread="blocked" call="7" call-seconds="0.039083276" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">6</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="1" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="1" pid="20355" tid="20356" thread="blocked" syscall="clock_nanosleep" waiting="1" relation="holder">
  <frame place="7" address="0x7fda14399c85">
   <local name="sc_cancel_oldtype">0</local>
   <local name="sc_ret">&lt;optimized out&gt;</local>
   <argument name="clock_id">0</argument>
   <argument name="clock_id@entry">0</argument>
   <argument name="flags">0</argument>
   <argument name="flags@entry">0</argument>
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="r">&lt;optimized out&gt;</local>
  </frame>
  <frame place="8" address="0x7fda1439e593">
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="ret">&lt;optimized out&gt;</local>
  </frame>
  <frame place="9" address="0x7fda143c99b5">
   <argument name="useconds">30000</argument>
   <argument name="useconds@entry">30000</argument>
   <local name="ts">{tv_sec = 0, tv_nsec = 30000000}</local>
  </frame>
  <frame place="10" address="0x55bfd933febd">
   <argument name="index">0x55bfd9341032 "orders_by_date"</argument>
   <argument name="index@entry">0x55bfd9341032 "orders_by_date"</argument>
   <local name="began">&lt;optimized out&gt;</local>
  </frame>
  <frame place="11" address="0x55bfd9340270">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="12" address="0x55bfd9340270">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.391342626" pid="20355" tid="20355" thread="blocked" call="10" call-seconds="0.048636362" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">9</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="1" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="1" pid="20355" tid="20356" thread="blocked" syscall="clock_nanosleep" waiting="1" relation="holder">
  <frame place="7" address="0x7fda14399c85">
   <local name="sc_cancel_oldtype">0</local>
   <local name="sc_ret">&lt;optimized out&gt;</local>
   <argument name="clock_id">0</argument>
   <argument name="clock_id@entry">0</argument>
   <argument name="flags">0</argument>
   <argument name="flags@entry">0</argument>
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="r">&lt;optimized out&gt;</local>
  </frame>
  <frame place="8" address="0x7fda1439e593">
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="ret">&lt;optimized out&gt;</local>
  </frame>
  <frame place="9" address="0x7fda143c99b5">
   <argument name="useconds">30000</argument>
   <argument name="useconds@entry">30000</argument>
   <local name="ts">{tv_sec = 0, tv_nsec = 30000000}</local>
  </frame>
  <frame place="10" address="0x55bfd933febd">
   <argument name="index">0x55bfd9341032 "orders_by_date"</argument>
   <argument name="index@entry">0x55bfd9341032 "orders_by_date"</argument>
   <local name="began">&lt;optimized out&gt;</local>
  </frame>
  <frame place="11" address="0x55bfd9340270">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="12" address="0x55bfd9340270">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.409173483" pid="20355" tid="20355" thread="blocked" call="10" call-seconds="0.048636362" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">9</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="1" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="1" pid="20355" tid="20356" thread="blocked" relation="holder">
  <frame place="17" address="0x55bfd933ff75">
   <local name="i">4740441</local>
   <local name="began">4835.87431707</local>
   <local name="state">2482593998</local>
  </frame>
  <frame place="18" address="0x55bfd9340275">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="19" address="0x55bfd9340275">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.46914985" pid="20355" tid="20355" thread="blocked" call="12" call-seconds="0.039529375" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">11</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="1" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="1" pid="20355" tid="20356" thread="blocked" syscall="clock_nanosleep" waiting="1" relation="holder">
  <frame place="7" address="0x7fda14399c85">
   <local name="sc_cancel_oldtype">0</local>
   <local name="sc_ret">&lt;optimized out&gt;</local>
   <argument name="clock_id">0</argument>
   <argument name="clock_id@entry">0</argument>
   <argument name="flags">0</argument>
   <argument name="flags@entry">0</argument>
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="r">&lt;optimized out&gt;</local>
  </frame>
  <frame place="8" address="0x7fda1439e593">
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="ret">&lt;optimized out&gt;</local>
  </frame>
  <frame place="9" address="0x7fda143c99b5">
   <argument name="useconds">30000</argument>
   <argument name="useconds@entry">30000</argument>
   <local name="ts">{tv_sec = 0, tv_nsec = 30000000}</local>
  </frame>
  <frame place="10" address="0x55bfd933febd">
   <argument name="index">0x55bfd9341032 "orders_by_date"</argument>
   <argument name="index@entry">0x55bfd9341032 "orders_by_date"</argument>
   <local name="began">&lt;optimized out&gt;</local>
  </frame>
  <frame place="11" address="0x55bfd9340270">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="12" address="0x55bfd9340270">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.52287191" pid="20355" tid="20355" thread="blocked" call="13" call-seconds="0.03981462" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">12</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="1" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="1" pid="20355" tid="20356" thread="blocked" syscall="clock_nanosleep" waiting="1" relation="holder">
  <frame place="7" address="0x7fda14399c85">
   <local name="sc_cancel_oldtype">0</local>
   <local name="sc_ret">&lt;optimized out&gt;</local>
   <argument name="clock_id">0</argument>
   <argument name="clock_id@entry">0</argument>
   <argument name="flags">0</argument>
   <argument name="flags@entry">0</argument>
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="r">&lt;optimized out&gt;</local>
  </frame>
  <frame place="8" address="0x7fda1439e593">
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="ret">&lt;optimized out&gt;</local>
  </frame>
  <frame place="9" address="0x7fda143c99b5">
   <argument name="useconds">30000</argument>
   <argument name="useconds@entry">30000</argument>
   <local name="ts">{tv_sec = 0, tv_nsec = 30000000}</local>
  </frame>
  <frame place="10" address="0x55bfd933febd">
   <argument name="index">0x55bfd9341032 "orders_by_date"</argument>
   <argument name="index@entry">0x55bfd9341032 "orders_by_date"</argument>
   <local name="began">&lt;optimized out&gt;</local>
  </frame>
  <frame place="11" address="0x55bfd9340270">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="12" address="0x55bfd9340270">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.600931427" pid="20355" tid="20355" thread="blocked" call="15" call-seconds="0.043881834" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">14</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="1" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="1" pid="20355" tid="20356" thread="blocked" syscall="clock_nanosleep" waiting="1" relation="holder">
  <frame place="7" address="0x7fda14399c85">
   <local name="sc_cancel_oldtype">0</local>
   <local name="sc_ret">&lt;optimized out&gt;</local>
   <argument name="clock_id">0</argument>
   <argument name="clock_id@entry">0</argument>
   <argument name="flags">0</argument>
   <argument name="flags@entry">0</argument>
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="r">&lt;optimized out&gt;</local>
  </frame>
  <frame place="8" address="0x7fda1439e593">
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="ret">&lt;optimized out&gt;</local>
  </frame>
  <frame place="9" address="0x7fda143c99b5">
   <argument name="useconds">30000</argument>
   <argument name="useconds@entry">30000</argument>
   <local name="ts">{tv_sec = 0, tv_nsec = 30000000}</local>
  </frame>
  <frame place="10" address="0x55bfd933febd">
   <argument name="index">0x55bfd9341032 "orders_by_date"</argument>
   <argument name="index@entry">0x55bfd9341032 "orders_by_date"</argument>
   <local name="began">&lt;optimized out&gt;</local>
  </frame>
  <frame place="11" address="0x55bfd9340270">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="12" address="0x55bfd9340270">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.621818805" pid="20355" tid="20355" thread="blocked" call="15" call-seconds="0.043881834" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">14</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="1" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="1" pid="20355" tid="20356" thread="blocked" relation="holder">
  <frame place="20" address="0x55bfd933ff79">
   <local name="i">3652407</local>
   <local name="began">4836.08586612</local>
   <local name="state">&lt;optimized out&gt;</local>
  </frame>
  <frame place="18" address="0x55bfd9340275">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="19" address="0x55bfd9340275">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.647640292" pid="20355" tid="20355" thread="blocked" call="16" call-seconds="0.039683521" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">15</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="1" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="1" pid="20355" tid="20356" thread="blocked" syscall="clock_nanosleep" waiting="1" relation="holder">
  <frame place="7" address="0x7fda14399c85">
   <local name="sc_cancel_oldtype">0</local>
   <local name="sc_ret">&lt;optimized out&gt;</local>
   <argument name="clock_id">0</argument>
   <argument name="clock_id@entry">0</argument>
   <argument name="flags">0</argument>
   <argument name="flags@entry">0</argument>
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="r">&lt;optimized out&gt;</local>
  </frame>
  <frame place="8" address="0x7fda1439e593">
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="ret">&lt;optimized out&gt;</local>
  </frame>
  <frame place="9" address="0x7fda143c99b5">
   <argument name="useconds">30000</argument>
   <argument name="useconds@entry">30000</argument>
   <local name="ts">{tv_sec = 0, tv_nsec = 30000000}</local>
  </frame>
  <frame place="10" address="0x55bfd933febd">
   <argument name="index">0x55bfd9341032 "orders_by_date"</argument>
   <argument name="index@entry">0x55bfd9341032 "orders_by_date"</argument>
   <local name="began">&lt;optimized out&gt;</local>
  </frame>
  <frame place="11" address="0x55bfd9340270">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="12" address="0x55bfd9340270">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.728739761" pid="20355" tid="20355" thread="blocked" call="18" call-seconds="0.040196335" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">17</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="1" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="1" pid="20355" tid="20356" thread="blocked" syscall="clock_nanosleep" waiting="1" relation="holder">
  <frame place="7" address="0x7fda14399c85">
   <local name="sc_cancel_oldtype">0</local>
   <local name="sc_ret">&lt;optimized out&gt;</local>
   <argument name="clock_id">0</argument>
   <argument name="clock_id@entry">0</argument>
   <argument name="flags">0</argument>
   <argument name="flags@entry">0</argument>
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="r">&lt;optimized out&gt;</local>
  </frame>
  <frame place="8" address="0x7fda1439e593">
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="ret">&lt;optimized out&gt;</local>
  </frame>
  <frame place="9" address="0x7fda143c99b5">
   <argument name="useconds">30000</argument>
   <argument name="useconds@entry">30000</argument>
   <local name="ts">{tv_sec = 0, tv_nsec = 30000000}</local>
  </frame>
  <frame place="10" address="0x55bfd933febd">
   <argument name="index">0x55bfd9341032 "orders_by_date"</argument>
   <argument name="index@entry">0x55bfd9341032 "orders_by_date"</argument>
   <local name="began">&lt;optimized out&gt;</local>
  </frame>
  <frame place="11" address="0x55bfd9340270">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="12" address="0x55bfd9340270">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
 <sample weight="2" run="1" seconds="0.765492599" pid="20355" tid="20355" thread="blocked" call="19" call-seconds="0.039843711" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">18</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="2" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="2" pid="20355" tid="20356" thread="blocked" syscall="clock_nanosleep" waiting="1" relation="holder">
  <frame place="7" address="0x7fda14399c85">
   <local name="sc_cancel_oldtype">0</local>
   <local name="sc_ret">&lt;optimized out&gt;</local>
   <argument name="clock_id">0</argument>
   <argument name="clock_id@entry">0</argument>
   <argument name="flags">0</argument>
   <argument name="flags@entry">0</argument>
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="r">&lt;optimized out&gt;</local>
  </frame>
  <frame place="8" address="0x7fda1439e593">
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="ret">&lt;optimized out&gt;</local>
  </frame>
  <frame place="9" address="0x7fda143c99b5">
   <argument name="useconds">30000</argument>
   <argument name="useconds@entry">30000</argument>
   <local name="ts">{tv_sec = 0, tv_nsec = 30000000}</local>
  </frame>
  <frame place="10" address="0x55bfd933febd">
   <argument name="index">0x55bfd9341032 "orders_by_date"</argument>
   <argument name="index@entry">0x55bfd9341032 "orders_by_date"</argument>
   <local name="began">&lt;optimized out&gt;</local>
  </frame>
  <frame place="11" address="0x55bfd9340270">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="12" address="0x55bfd9340270">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.891172641" pid="20355" tid="20355" thread="blocked" call="22" call-seconds="0.040052941" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">21</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="1" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="1" pid="20355" tid="20356" thread="blocked" syscall="clock_nanosleep" waiting="1" relation="holder">
  <frame place="7" address="0x7fda14399c85">
   <local name="sc_cancel_oldtype">0</local>
   <local name="sc_ret">&lt;optimized out&gt;</local>
   <argument name="clock_id">0</argument>
   <argument name="clock_id@entry">0</argument>
   <argument name="flags">0</argument>
   <argument name="flags@entry">0</argument>
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="r">&lt;optimized out&gt;</local>
  </frame>
  <frame place="8" address="0x7fda1439e593">
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="ret">&lt;optimized out&gt;</local>
  </frame>
  <frame place="9" address="0x7fda143c99b5">
   <argument name="useconds">30000</argument>
   <argument name="useconds@entry">30000</argument>
   <local name="ts">{tv_sec = 0, tv_nsec = 30000000}</local>
  </frame>
  <frame place="10" address="0x55bfd933febd">
   <argument name="index">0x55bfd9341032 "orders_by_date"</argument>
   <argument name="index@entry">0x55bfd9341032 "orders_by_date"</argument>
   <local name="began">&lt;optimized out&gt;</local>
  </frame>
  <frame place="11" address="0x55bfd9340270">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="12" address="0x55bfd9340270">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.923440664" pid="20355" tid="20355" thread="blocked" call="23" call-seconds="0.044135947" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">22</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="1" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="1" pid="20355" tid="20356" thread="blocked" syscall="clock_nanosleep" waiting="1" relation="holder">
  <frame place="7" address="0x7fda14399c85">
   <local name="sc_cancel_oldtype">0</local>
   <local name="sc_ret">&lt;optimized out&gt;</local>
   <argument name="clock_id">0</argument>
   <argument name="clock_id@entry">0</argument>
   <argument name="flags">0</argument>
   <argument name="flags@entry">0</argument>
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="r">&lt;optimized out&gt;</local>
  </frame>
  <frame place="8" address="0x7fda1439e593">
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="ret">&lt;optimized out&gt;</local>
  </frame>
  <frame place="9" address="0x7fda143c99b5">
   <argument name="useconds">30000</argument>
   <argument name="useconds@entry">30000</argument>
   <local name="ts">{tv_sec = 0, tv_nsec = 30000000}</local>
  </frame>
  <frame place="10" address="0x55bfd933febd">
   <argument name="index">0x55bfd9341032 "orders_by_date"</argument>
   <argument name="index@entry">0x55bfd9341032 "orders_by_date"</argument>
   <local name="began">&lt;optimized out&gt;</local>
  </frame>
  <frame place="11" address="0x55bfd9340270">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="12" address="0x55bfd9340270">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
 <sample weight="2" run="1" seconds="1.00373579" pid="20355" tid="20355" thread="blocked" call="25" call-seconds="0.043434963" callers="1" thread-cpu="0" syscall="futex" target="outer" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="futex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd9343320 &lt;outer&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd9343320 &lt;outer&gt;</argument>
   <argument name="mutex@entry">0x55bfd9343320 &lt;outer&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="5" address="0x55bfd9340367">
   <local name="thread">94282471182407</local>
   <local name="byte">0 '\\000'</local>
  </frame>
  <frame place="6" address="0x55bfd933f77f">
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="seconds">&lt;optimized out&gt;</local>
   <local name="in_calls">&lt;optimized out&gt;</local>
   <local name="calls">24</local>
   <local name="began">&lt;optimized out&gt;</local>
   <local name="cpu_began">0.0015477819999999999</local>
  </frame>
 <blocker weight="2" pid="20355" tid="20357" thread="blocked" syscall="futex" target="inner" waiting="1" wait-kind="mutex" relation="holder">
  <frame place="1" address="0x7fda14350d4b">
   <local name="__ret">-514</local>
   <local name="err">&lt;optimized out&gt;</local>
   <argument name="private">0</argument>
   <argument name="expected">2</argument>
   <argument name="futex_word">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="2" address="0x7fda14350d4b">
   <argument name="futex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="futex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="private">0</argument>
  </frame>
  <frame place="3" address="0x7fda14356ba2">
   <local name="__futex">0x55bfd93432e0 &lt;inner&gt;</local>
   <local name="private">&lt;optimized out&gt;</local>
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
  </frame>
  <frame place="4" address="0x7fda14356ba2">
   <argument name="mutex">0x55bfd93432e0 &lt;inner&gt;</argument>
   <argument name="mutex@entry">0x55bfd93432e0 &lt;inner&gt;</argument>
   <local name="type">&lt;optimized out&gt;</local>
   <local name="__PRETTY_FUNCTION__">"___pthread_mutex_lock"</local>
   <local name="id">&lt;optimized out&gt;</local>
  </frame>
  <frame place="15" address="0x55bfd933fd8c">
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 <blocker weight="2" pid="20355" tid="20356" thread="blocked" syscall="clock_nanosleep" waiting="1" relation="holder">
  <frame place="7" address="0x7fda14399c85">
   <local name="sc_cancel_oldtype">0</local>
   <local name="sc_ret">&lt;optimized out&gt;</local>
   <argument name="clock_id">0</argument>
   <argument name="clock_id@entry">0</argument>
   <argument name="flags">0</argument>
   <argument name="flags@entry">0</argument>
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="r">&lt;optimized out&gt;</local>
  </frame>
  <frame place="8" address="0x7fda1439e593">
   <argument name="req">0x7fda142c6e10</argument>
   <argument name="req@entry">0x7fda142c6e10</argument>
   <argument name="rem">0x0</argument>
   <argument name="rem@entry">0x0</argument>
   <local name="ret">&lt;optimized out&gt;</local>
  </frame>
  <frame place="9" address="0x7fda143c99b5">
   <argument name="useconds">30000</argument>
   <argument name="useconds@entry">30000</argument>
   <local name="ts">{tv_sec = 0, tv_nsec = 30000000}</local>
  </frame>
  <frame place="10" address="0x55bfd933febd">
   <argument name="index">0x55bfd9341032 "orders_by_date"</argument>
   <argument name="index@entry">0x55bfd9341032 "orders_by_date"</argument>
   <local name="began">&lt;optimized out&gt;</local>
  </frame>
  <frame place="11" address="0x55bfd9340270">
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="12" address="0x55bfd9340270">
   <argument name="unused">&lt;optimized out&gt;</argument>
   <local name="own_file">&lt;optimized out&gt;</local>
  </frame>
  <frame place="13" address="0x7fda14353915">
   <local name="ret">&lt;optimized out&gt;</local>
   <argument name="arg">&lt;optimized out&gt;</argument>
   <local name="pd">&lt;optimized out&gt;</local>
   <local name="unwind_buf">{cancel_jmp_buf = {{...}}, priv = {pad = {...}, data = {...}}}</local>
   <local name="not_first_call">&lt;optimized out&gt;</local>
  </frame>
  <frame place="14" address="0x7fda143d400c"/>
 </blocker>
 </sample>
</midstride>
