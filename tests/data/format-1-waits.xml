<?xml version="1.0" encoding="UTF-8"?>
<midstride format="1" seed="1">
 <word>./shop</word>
 <word>insert</word>
 <scope function="save_order" method="breakpoint" seconds="8.51178131" n="20" calls="100"/>
 <call-times max="0.193805391">
  <bin count="1" total="0.023906954"/>
  <bin count="1" total="0.025717433"/>
  <bin count="1" total="0.026069576"/>
  <bin count="1" total="0.028769299"/>
  <bin count="2" total="0.060297885"/>
  <bin count="1" total="0.031818761"/>
  <bin count="1" total="0.032784834"/>
  <bin count="1" total="0.033417996"/>
  <bin count="1" total="0.034036615"/>
  <bin count="1" total="0.035403964"/>
  <bin count="1" total="0.036082139"/>
  <bin count="1" total="0.036736747"/>
  <bin count="2" total="0.086257447"/>
  <bin count="1" total="0.04771044"/>
  <bin count="1" total="0.049555004"/>
  <bin count="2" total="0.100017962"/>
  <bin count="1" total="0.0506868445"/>
  <bin count="1" total="0.051683925"/>
  <bin count="1" total="0.053685576"/>
  <bin count="1" total="0.056911625"/>
  <bin count="2" total="0.114924008"/>
  <bin count="1" total="0.06062877"/>
  <bin count="2" total="0.123377112"/>
  <bin count="1" total="0.062066508"/>
  <bin count="1" total="0.063005334"/>
  <bin count="1" total="0.063275679"/>
  <bin count="1" total="0.064610943"/>
  <bin count="1" total="0.065646214"/>
  <bin count="1" total="0.06641793"/>
  <bin count="2" total="0.13749642"/>
  <bin count="1" total="0.070871131"/>
  <bin count="1" total="0.071249163"/>
  <bin count="2" total="0.14609044"/>
  <bin count="1" total="0.073505874"/>
  <bin count="1" total="0.074306122"/>
  <bin count="1" total="0.074850841"/>
  <bin count="1" total="0.077341282"/>
  <bin count="1" total="0.0784351475"/>
  <bin count="1" total="0.082369343"/>
  <bin count="1" total="0.08330751"/>
  <bin count="1" total="0.084494488"/>
  <bin count="1" total="0.085546108"/>
  <bin count="2" total="0.173899994"/>
  <bin count="1" total="0.088484142"/>
  <bin count="2" total="0.181172695"/>
  <bin count="1" total="0.091751628"/>
  <bin count="1" total="0.092455528"/>
  <bin count="1" total="0.092963473"/>
  <bin count="3" total="0.282585446"/>
  <bin count="1" total="0.09542055"/>
  <bin count="3" total="0.288173579"/>
  <bin count="1" total="0.097015308"/>
  <bin count="1" total="0.097722704"/>
  <bin count="1" total="0.100328998"/>
  <bin count="3" total="0.303239303"/>
  <bin count="1" total="0.104394104"/>
  <bin count="1" total="0.105071298"/>
  <bin count="3" total="0.318316817"/>
  <bin count="2" total="0.214491649"/>
  <bin count="1" total="0.108503945"/>
  <bin count="1" total="0.10983461"/>
  <bin count="1" total="0.110928694"/>
  <bin count="1" total="0.11466339"/>
  <bin count="1" total="0.116251918"/>
  <bin count="2" total="0.234193696"/>
  <bin count="1" total="0.11796079"/>
  <bin count="1" total="0.120280139"/>
  <bin count="2" total="0.246227293"/>
  <bin count="1" total="0.124993582"/>
  <bin count="1" total="0.128458671"/>
  <bin count="1" total="0.130874959"/>
  <bin count="1" total="0.143631928"/>
  <bin count="1" total="0.145847419"/>
  <bin count="1" total="0.146628618"/>
  <bin count="3" total="0.447400884"/>
  <bin count="1" total="0.154841952"/>
  <bin count="1" total="0.163598823"/>
  <bin count="1" total="0.193805391"/>
 </call-times>
 <label name="0" calls="50" seconds="4.32922576"/>
 <label name="1" calls="50" seconds="4.18255555"/>
 <pauses max="0.17898733">
  <bin count="1" total="0.00204025"/>
  <bin count="1" total="0.0547660105"/>
  <bin count="1" total="0.055434052"/>
  <bin count="2" total="0.126979195"/>
  <bin count="2" total="0.132695231"/>
  <bin count="1" total="0.067615929"/>
  <bin count="1" total="0.068346565"/>
  <bin count="1" total="0.070190758"/>
  <bin count="1" total="0.071168453"/>
  <bin count="1" total="0.073117647"/>
  <bin count="1" total="0.077460946"/>
  <bin count="1" total="0.077829452"/>
  <bin count="2" total="0.16351837"/>
  <bin count="1" total="0.082890707"/>
  <bin count="1" total="0.085177454"/>
  <bin count="1" total="0.086508619"/>
  <bin count="2" total="0.174103346"/>
  <bin count="1" total="0.087771184"/>
  <bin count="1" total="0.090072965"/>
  <bin count="1" total="0.0902436495"/>
  <bin count="1" total="0.093238963"/>
  <bin count="1" total="0.094875571"/>
  <bin count="1" total="0.098716674"/>
  <bin count="1" total="0.103377714"/>
  <bin count="1" total="0.103808414"/>
  <bin count="1" total="0.108106965"/>
  <bin count="1" total="0.110179622"/>
  <bin count="1" total="0.114130118"/>
  <bin count="1" total="0.115473974"/>
  <bin count="2" total="0.238696515"/>
  <bin count="1" total="0.126889647"/>
  <bin count="1" total="0.12865982"/>
  <bin count="1" total="0.134973495"/>
  <bin count="1" total="0.150579745"/>
  <bin count="1" total="0.17898733"/>
 </pauses>
 <run exit-code="0" wall="14.2440412" user="0.152093" system="1.136302" max-rss-kb="3256" minor-faults="157" major-faults="5" context-switches="19938"/>
 <tag name="syncing"/>
 <tag name="by eye" by-eye="1"/>
 <module path="/usr/lib/x86_64-linux-gnu/libc.so.6" build-id="f87f3a7b85ecfce76226e7540bdc6dff59f799d7"/>
 <module path="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" build-id="5221b80bd99650e3e55370b0e24f4b4dbe81264f"/>
 <module path="/tmp/shop/shop" build-id="b61a8dad3329b78e28184e743cbceda0905069f4" executable="1"/>
 <source file="/tmp/shop/shop.c">
  <line number="24">    struct timespec t;</line>
  <line number="25">    clock_gettime(CLOCK_MONOTONIC, &amp;t);</line>
  <line number="26">    return t.tv_sec * 1e3 + t.tv_nsec / 1e6;</line>
  <line number="27">}</line>
  <line number="28"></line>
  <line number="29">static void run(sqlite3 *db, const char *sql)</line>
  <line number="30">{</line>
  <line number="31">    char *error;</line>
  <line number="32">    if (sqlite3_exec(db, sql, NULL, NULL, &amp;error) != SQLITE_OK) {</line>
  <line number="33">        fprintf(stderr, "%s\\n", error);</line>
  <line number="34">        exit(1);</line>
  <line number="35">    }</line>
  <line number="36">}</line>
  <line number="37"></line>
  <line number="38">__attribute__((noinline)) void save_order(sqlite3 *db, int order, int in_transaction)</line>
  <line number="39">{</line>
  <line number="40">    char sql[200];</line>
  <line number="41">    if (in_transaction)</line>
  <line number="42">        run(db, "BEGIN");</line>
  <line number="43">    for (int i = 0; i &lt; 20; i++) {</line>
  <line number="44">        snprintf(sql, sizeof sql, "INSERT INTO items VALUES(%d,%d,'sku-%d')", order, i, i);</line>
  <line number="45">        run(db, sql);</line>
  <line number="46">    }</line>
  <line number="47">    if (in_transaction)</line>
  <line number="48">        run(db, "COMMIT");</line>
  <line number="49">}</line>
  <line number="50"></line>
  <line number="51">__attribute__((noinline)) void show_customer(sqlite3 *db, int id)</line>
  <line number="52">{</line>
  <line number="53">    char sql[200];</line>
  <line number="79">                "  INSERT INTO orders SELECT i%100000, i FROM s");</line>
  <line number="80">    if (!inserting &amp;&amp; fixed)</line>
  <line number="81">        run(db, "CREATE INDEX by_customer ON orders(customer)");</line>
  <line number="82"></line>
  <line number="83">    double total = 0;</line>
  <line number="84">    for (int i = 0; i &lt; CALLS; i++) {</line>
  <line number="85">        double start = now_ms();</line>
  <line number="86">        if (inserting)</line>
  <line number="87">            save_order(db, i, fixed);</line>
  <line number="88">        else</line>
  <line number="89">            show_customer(db, i * 997 + 1);</line>
  <line number="90">        total += now_ms() - start;</line>
  <line number="91">        usleep(10000);</line>
  <line number="92">    }</line>
  <line number="93">    printf("%.3f ms per call\\n", total / CALLS);</line>
  <line number="94">    sqlite3_close(db);</line>
  <line number="95">    unlink("shop.db");</line>
 </source>
 <place id="1" function="fdatasync" file="./misc/../sysdeps/unix/sysv/linux/fdatasync.c" line="28" module="/usr/lib/x86_64-linux-gnu/libc.so.6" instruction="cmp    $0xfffffffffffff000,%rax" offset="0xfe400"/>
 <place id="2" function="libsqlite3.so.0.8.6+0xab050" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;fdatasync@plt&gt;" offset="0xab071"/>
 <place id="3" function="sqlite3PagerCommitPhaseOne" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3PagerSync@plt&gt;" offset="0xb1a42"/>
 <place id="4" function="sqlite3BtreeCommitPhaseOne" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3PagerCommitPhaseOne@plt&gt;" offset="0x3cace"/>
 <place id="5" function="sqlite3VdbeHalt" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3BtreeCommitPhaseOne@plt&gt;" offset="0xf936e"/>
 <place id="6" function="sqlite3VdbeExec" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3VdbeHalt@plt&gt;" offset="0xf1dc3"/>
 <place id="7" function="sqlite3_step" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3VdbeExec@plt&gt;" offset="0xf339f"/>
 <place id="8" function="sqlite3_exec" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3_step@plt&gt;" offset="0xa0f25"/>
 <place id="9" function="run" file="/tmp/shop/shop.c" line="32" module="/tmp/shop/shop" instruction="call   &lt;sqlite3_exec@plt&gt;" offset="0x1485"/>
 <place id="10" function="save_order" file="/tmp/shop/shop.c" line="45" module="/tmp/shop/shop" instruction="call   &lt;sqlite3_exec@plt&gt;" offset="0x1485"/>
 <place id="11" function="main" file="/tmp/shop/shop.c" line="87" module="/tmp/shop/shop" instruction="call   &lt;save_order&gt;" offset="0x11af"/>
 <place id="12" function="unlink" file="./io/../sysdeps/unix/syscall-template.S" line="120" module="/usr/lib/x86_64-linux-gnu/libc.so.6" instruction="cmp    $0xfffffffffffff001,%rax" offset="0xf9237"/>
 <place id="13" function="libsqlite3.so.0.8.6+0xabb10" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   *0xb2694(%rip)        # 0x7fdcf63de1c8" offset="0xabb34"/>
 <place id="14" function="libsqlite3.so.0.8.6+0xaf0a0" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3OsDelete@plt&gt;" offset="0xaf479"/>
 <place id="15" function="sqlite3PagerCommitPhaseTwo" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   0x7fdcf632f0a0" offset="0xb1b85"/>
 <place id="16" function="sqlite3BtreeCommitPhaseTwo" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3PagerCommitPhaseTwo@plt&gt;" offset="0x3c4c5"/>
 <place id="17" function="sqlite3VdbeHalt" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3BtreeCommitPhaseTwo@plt&gt;" offset="0xf93a3"/>
 <place id="18" function="libsqlite3.so.0.8.6+0xab050" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;fdatasync@plt&gt;" offset="0xab109"/>
 <place id="19" function="libsqlite3.so.0.8.6+0xae3b0" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3OsSync@plt&gt;" offset="0xae5b9"/>
 <place id="20" function="sqlite3PagerCommitPhaseOne" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   0x7fdcf632e3b0" offset="0xb19f6"/>
 <place id="21" function="__fcntl64_nocancel_adjusted" file="./io/../sysdeps/unix/sysv/linux/fcntl_nocancel.c" line="63" module="/usr/lib/x86_64-linux-gnu/libc.so.6" instruction="cmp    $0xfffffffffffff000,%rax" offset="0xfc680"/>
 <place id="22" function="__libc_fcntl64" file="./io/../sysdeps/unix/sysv/linux/fcntl64.c" line="51" module="/usr/lib/x86_64-linux-gnu/libc.so.6" instruction="call   &lt;__fcntl64_nocancel_adjusted&gt;" offset="0xf7f04"/>
 <place id="23" function="libsqlite3.so.0.8.6+0xaa890" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   0x7fdcf632a4f0" offset="0xaa9a2"/>
 <place id="24" function="libsqlite3.so.0.8.6+0xaf0a0" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3OsUnlock@plt&gt;" offset="0xaf492"/>
 <place id="25" function="libsqlite3.so.0.8.6+0xae3b0" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3OsSync@plt&gt;" offset="0xae5a2"/>
 <place id="26" function="sqlite3StrICmp" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="xor    %ecx,%ecx" offset="0xe80c0"/>
 <place id="27" function="libsqlite3.so.0.8.6+0x97710" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3StrICmp@plt&gt;" offset="0x97794"/>
 <place id="28" function="sqlite3HashFind" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   0x7fdcf6317710" offset="0x978ab"/>
 <place id="29" function="sqlite3FindTable" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3HashFind@plt&gt;" offset="0x41e91"/>
 <place id="30" function="sqlite3LocateTable" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3FindTable@plt&gt;" offset="0x4210f"/>
 <place id="31" function="sqlite3SrcListLookup" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3LocateTableItem@plt&gt;" offset="0x4e06e"/>
 <place id="32" function="sqlite3Insert" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3SrcListLookup@plt&gt;" offset="0x9a3f1"/>
 <place id="33" function="sqlite3Parser" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3Insert@plt&gt;" offset="0xb5558"/>
 <place id="34" function="sqlite3RunParser" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3Parser@plt&gt;" offset="0xe1e65"/>
 <place id="35" function="libsqlite3.so.0.8.6+0xbca60" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3RunParser@plt&gt;" offset="0xbcbf9"/>
 <place id="36" function="libsqlite3.so.0.8.6+0xbd810" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   0x7fdcf633ca60" offset="0xbd891"/>
 <place id="37" function="sqlite3_prepare_v2" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   0x7fdcf633d810" offset="0xbdcc6"/>
 <place id="38" function="sqlite3_exec" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" instruction="call   &lt;sqlite3_prepare_v2@plt&gt;" offset="0xa0ef5"/>
 <sample weight="1" run="1" seconds="1.76464476" pid="18400" tid="18400" thread="shop" call="6" call-seconds="0.0506868445" callers="1" label="1" thread-cpu="1.26" syscall="fdatasync" target="/tmp/shop/shop.db" waiting="1">
 <tagged>syncing</tagged>
   <watch name="in_transaction">0</watch>
  <frame place="1" address="0x7fdcf619d400">
   <local name="sc_ret">0</local>
   <argument name="fd">3</argument>
  </frame>
  <frame place="2" address="0x7fdcf632b071"/>
  <frame place="3" address="0x7fdcf6331a42"/>
  <frame place="4" address="0x7fdcf62bcace"/>
  <frame place="5" address="0x7fdcf637936e"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(5,4,'sku-4')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">4</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">5</argument>
   <argument name="order@entry">5</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(5,4,'sku-4')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13054010.62452</local>
   <local name="i">5</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">1384.7743419986218</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="1.92720583" pid="18400" tid="18400" thread="shop" call="7" call-seconds="0.063275679" callers="1" label="0" thread-cpu="1.26" syscall="fdatasync" target="/tmp/shop/shop.db" waiting="1">
 <tagged>syncing</tagged>
   <watch name="in_transaction">0</watch>
  <frame place="1" address="0x7fdcf619d400">
   <local name="sc_ret">0</local>
   <argument name="fd">3</argument>
  </frame>
  <frame place="2" address="0x7fdcf632b071"/>
  <frame place="3" address="0x7fdcf6331a42"/>
  <frame place="4" address="0x7fdcf62bcace"/>
  <frame place="5" address="0x7fdcf637936e"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(6,17,'sku-17')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">17</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">6</argument>
   <argument name="order@entry">6</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(6,17,'sku-17')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13054129.458737001</local>
   <local name="i">6</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">1493.545317998156</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="3.22604664" pid="18400" tid="18400" thread="shop" call="17" call-seconds="0.143631928" callers="1" label="0" thread-cpu="1.26" syscall="unlink" target="/tmp/shop/shop.db-journal" waiting="1">
   <watch name="in_transaction">0</watch>
  <frame place="12" address="0x7fdcf6198237"/>
  <frame place="13" address="0x7fdcf632bb34"/>
  <frame place="14" address="0x7fdcf632f479"/>
  <frame place="15" address="0x7fdcf6331b85"/>
  <frame place="16" address="0x7fdcf62bc4c5"/>
  <frame place="17" address="0x7fdcf63793a3"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(16,19,'sku-19')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">19</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">16</argument>
   <argument name="order@entry">16</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(16,19,'sku-19')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13055344.069607001</local>
   <local name="i">16</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">2595.7102279961109</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="3.77728809" pid="18400" tid="18400" thread="shop" call="22" call-seconds="0.065646214" callers="1" label="1" thread-cpu="1.26" syscall="fdatasync" target="/tmp/shop" waiting="1">
 <tagged>syncing</tagged>
   <watch name="in_transaction">0</watch>
  <frame place="1" address="0x7fdcf619d400">
   <local name="sc_ret">0</local>
   <argument name="fd">5</argument>
  </frame>
  <frame place="18" address="0x7fdcf632b109"/>
  <frame place="19" address="0x7fdcf632e5b9"/>
  <frame place="20" address="0x7fdcf63319f6"/>
  <frame place="4" address="0x7fdcf62bcace"/>
  <frame place="5" address="0x7fdcf637936e"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(21,12,'sku-12')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">12</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">21</argument>
   <argument name="order@entry">21</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(21,12,'sku-12')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13055984.10747</local>
   <local name="i">21</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">3181.1838059946895</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="4.35556964" pid="18400" tid="18400" thread="shop" call="27" call-seconds="0.0784351475" callers="1" label="0" thread-cpu="1.26" syscall="fdatasync" target="/tmp/shop/shop.db" waiting="1">
 <tagged>syncing</tagged>
   <watch name="in_transaction">0</watch>
  <frame place="1" address="0x7fdcf619d400">
   <local name="sc_ret">0</local>
   <argument name="fd">3</argument>
  </frame>
  <frame place="2" address="0x7fdcf632b071"/>
  <frame place="3" address="0x7fdcf6331a42"/>
  <frame place="4" address="0x7fdcf62bcace"/>
  <frame place="5" address="0x7fdcf637936e"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(26,0,'sku-0')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">0</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">26</argument>
   <argument name="order@entry">26</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(26,0,'sku-0')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13056609.966822</local>
   <local name="i">26</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">3755.3314319942147</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="4.92341463" pid="18400" tid="18400" thread="shop" call="31" call-seconds="0.146628618" callers="1" label="0" thread-cpu="1.26" syscall="fdatasync" target="/tmp/shop/shop.db-journal" waiting="1" looked-at="1">
 <tagged>syncing</tagged>
   <watch name="in_transaction">0</watch>
  <frame place="1" address="0x7fdcf619d400">
   <local name="sc_ret">0</local>
   <argument name="fd">4</argument>
  </frame>
  <frame place="2" address="0x7fdcf632b071"/>
  <frame place="19" address="0x7fdcf632e5b9"/>
  <frame place="20" address="0x7fdcf63319f6"/>
  <frame place="4" address="0x7fdcf62bcace"/>
  <frame place="5" address="0x7fdcf637936e"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(30,6,'sku-6')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">6</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">30</argument>
   <argument name="order@entry">30</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(30,6,'sku-6')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13057143.520919001</local>
   <local name="i">30</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">4243.7541569918394</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="5.49020294" pid="18400" tid="18400" thread="shop" call="34" call-seconds="0.074850841" callers="1" label="1" thread-cpu="1.26" syscall="fdatasync" target="/tmp/shop/shop.db-journal" waiting="1">
 <tagged>syncing</tagged>
   <watch name="in_transaction">0</watch>
  <frame place="1" address="0x7fdcf619d400">
   <local name="sc_ret">0</local>
   <argument name="fd">4</argument>
  </frame>
  <frame place="2" address="0x7fdcf632b071"/>
  <frame place="19" address="0x7fdcf632e5b9"/>
  <frame place="20" address="0x7fdcf63319f6"/>
  <frame place="4" address="0x7fdcf62bcace"/>
  <frame place="5" address="0x7fdcf637936e"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(33,19,'sku-19')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">19</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">33</argument>
   <argument name="order@entry">33</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(33,19,'sku-19')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13057680.919465</local>
   <local name="i">33</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">4740.9415609911084</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="5.98790882" pid="18400" tid="18400" thread="shop" call="38" call-seconds="0.101226375" callers="1" label="1" thread-cpu="1.26" syscall="fdatasync" target="/tmp/shop" waiting="1">
 <tagged>syncing</tagged>
   <watch name="in_transaction">0</watch>
  <frame place="1" address="0x7fdcf619d400">
   <local name="sc_ret">0</local>
   <argument name="fd">5</argument>
  </frame>
  <frame place="18" address="0x7fdcf632b109"/>
  <frame place="19" address="0x7fdcf632e5b9"/>
  <frame place="20" address="0x7fdcf63319f6"/>
  <frame place="4" address="0x7fdcf62bcace"/>
  <frame place="5" address="0x7fdcf637936e"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(37,3,'sku-3')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">3</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">37</argument>
   <argument name="order@entry">37</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(37,3,'sku-3')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13058235.318045</local>
   <local name="i">37</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">5252.253821991384</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="7.05209775" pid="18400" tid="18400" thread="shop" call="46" call-seconds="0.032784834" callers="1" label="1" thread-cpu="1.26" syscall="fdatasync" target="/tmp/shop/shop.db-journal" waiting="1">
 <tagged>syncing</tagged>
   <watch name="in_transaction">0</watch>
  <frame place="1" address="0x7fdcf619d400">
   <local name="sc_ret">0</local>
   <argument name="fd">4</argument>
  </frame>
  <frame place="2" address="0x7fdcf632b071"/>
  <frame place="19" address="0x7fdcf632e5b9"/>
  <frame place="20" address="0x7fdcf63319f6"/>
  <frame place="4" address="0x7fdcf62bcace"/>
  <frame place="5" address="0x7fdcf637936e"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(45,0,'sku-0')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">0</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">45</argument>
   <argument name="order@entry">45</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(45,0,'sku-0')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13059311.745716</local>
   <local name="i">45</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">6235.9891689904034</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="7.54164889" pid="18400" tid="18400" thread="shop" call="51" call-seconds="0.056911625" callers="1" label="0" thread-cpu="1.26" syscall="fcntl" target="/tmp/shop/shop.db" waiting="1">
   <watch name="in_transaction">0</watch>
  <frame place="21" address="0x7fdcf619b680">
   <local name="sc_ret">0</local>
   <argument name="fd">3</argument>
   <argument name="cmd">6</argument>
   <argument name="arg">0x7ffe689217b0</argument>
  </frame>
  <frame place="22" address="0x7fdcf6196f04">
   <argument name="fd">&lt;optimized out&gt;</argument>
   <argument name="cmd">&lt;optimized out&gt;</argument>
   <local name="ap">{{gp_offset = 16, fp_offset = 0, overflow_arg_area = 0x7ffe689217b0, reg_save_area = 0x7ffe68921770}}</local>
   <local name="arg">0x7ffe689217b0</local>
  </frame>
  <frame place="23" address="0x7fdcf632a9a2"/>
  <frame place="24" address="0x7fdcf632f492"/>
  <frame place="15" address="0x7fdcf6331b85"/>
  <frame place="16" address="0x7fdcf62bc4c5"/>
  <frame place="17" address="0x7fdcf63793a3"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(50,11,'sku-11')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">11</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">50</argument>
   <argument name="order@entry">50</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(50,11,'sku-11')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13059764.930675</local>
   <local name="i">50</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">6638.6941859908402</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="8.00511155" pid="18400" tid="18400" thread="shop" call="54" call-seconds="0.042930038" callers="1" label="1" thread-cpu="1.26" syscall="fdatasync" target="/tmp/shop/shop.db-journal" waiting="1" looked-at="1">
 <tagged>syncing</tagged>
 <tagged>by eye</tagged>
   <watch name="in_transaction">0</watch>
  <frame place="1" address="0x7fdcf619d400">
   <local name="sc_ret">0</local>
   <argument name="fd">4</argument>
  </frame>
  <frame place="2" address="0x7fdcf632b071"/>
  <frame place="25" address="0x7fdcf632e5a2"/>
  <frame place="20" address="0x7fdcf63319f6"/>
  <frame place="4" address="0x7fdcf62bcace"/>
  <frame place="5" address="0x7fdcf637936e"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(53,18,'sku-18')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">18</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">53</argument>
   <argument name="order@entry">53</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(53,18,'sku-18')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13060232.278236</local>
   <local name="i">53</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">7075.5662459917367</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="8.6138276" pid="18400" tid="18400" thread="shop" call="58" call-seconds="0.068536887" callers="1" label="1" thread-cpu="1.26">
   <watch name="in_transaction">0</watch>
  <frame place="26" address="0x7fdcf63680c0"/>
  <frame place="27" address="0x7fdcf6317794"/>
  <frame place="28" address="0x7fdcf63178ab"/>
  <frame place="29" address="0x7fdcf62c1e91"/>
  <frame place="30" address="0x7fdcf62c210f"/>
  <frame place="31" address="0x7fdcf62ce06e"/>
  <frame place="32" address="0x7fdcf631a3f1"/>
  <frame place="33" address="0x7fdcf6335558"/>
  <frame place="34" address="0x7fdcf6361e65"/>
  <frame place="35" address="0x7fdcf633cbf9"/>
  <frame place="36" address="0x7fdcf633d891"/>
  <frame place="37" address="0x7fdcf633dcc6"/>
  <frame place="38" address="0x7fdcf6320ef5"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(57,5,'sku-5')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">5</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">57</argument>
   <argument name="order@entry">57</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(57,5,'sku-5')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13060835.170919999</local>
   <local name="i">57</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">7632.8844439908862</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="9.60811679" pid="18400" tid="18400" thread="shop" call="66" call-seconds="0.036082139" callers="1" label="1" thread-cpu="1.26" syscall="fdatasync" target="/tmp/shop/shop.db" waiting="1">
 <tagged>syncing</tagged>
   <watch name="in_transaction">0</watch>
  <frame place="1" address="0x7fdcf619d400">
   <local name="sc_ret">0</local>
   <argument name="fd">3</argument>
  </frame>
  <frame place="2" address="0x7fdcf632b071"/>
  <frame place="3" address="0x7fdcf6331a42"/>
  <frame place="4" address="0x7fdcf62bcace"/>
  <frame place="5" address="0x7fdcf637936e"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(65,2,'sku-2')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">2</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">65</argument>
   <argument name="order@entry">65</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(65,2,'sku-2')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13061788.914163001</local>
   <local name="i">65</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">8502.5343339927495</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="10.4088865" pid="18400" tid="18400" thread="shop" call="74" call-seconds="0.08330751" callers="1" label="1" thread-cpu="1.26" syscall="fdatasync" target="/tmp/shop/shop.db-journal" waiting="1">
 <tagged>syncing</tagged>
   <watch name="in_transaction">0</watch>
  <frame place="1" address="0x7fdcf619d400">
   <local name="sc_ret">0</local>
   <argument name="fd">4</argument>
  </frame>
  <frame place="2" address="0x7fdcf632b071"/>
  <frame place="19" address="0x7fdcf632e5b9"/>
  <frame place="20" address="0x7fdcf63319f6"/>
  <frame place="4" address="0x7fdcf62bcace"/>
  <frame place="5" address="0x7fdcf637936e"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(73,4,'sku-4')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">4</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">73</argument>
   <argument name="order@entry">73</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(73,4,'sku-4')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13062649.928662</local>
   <local name="i">73</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">9279.88188499026</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="10.7533063" pid="18400" tid="18400" thread="shop" call="76" call-seconds="0.062066508" callers="1" label="1" thread-cpu="1.26" syscall="fdatasync" target="/tmp/shop/shop.db-journal" waiting="1">
 <tagged>syncing</tagged>
   <watch name="in_transaction">0</watch>
  <frame place="1" address="0x7fdcf619d400">
   <local name="sc_ret">0</local>
   <argument name="fd">4</argument>
  </frame>
  <frame place="2" address="0x7fdcf632b071"/>
  <frame place="19" address="0x7fdcf632e5b9"/>
  <frame place="20" address="0x7fdcf63319f6"/>
  <frame place="4" address="0x7fdcf62bcace"/>
  <frame place="5" address="0x7fdcf637936e"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(75,14,'sku-14')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">14</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">75</argument>
   <argument name="order@entry">75</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(75,14,'sku-14')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13062972.473692</local>
   <local name="i">75</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">9577.5083279907703</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="11.2378521" pid="18400" tid="18400" thread="shop" call="80" call-seconds="0.107253863" callers="1" label="1" thread-cpu="1.26" syscall="fdatasync" target="/tmp/shop/shop.db-journal" waiting="1">
 <tagged>syncing</tagged>
   <watch name="in_transaction">0</watch>
  <frame place="1" address="0x7fdcf619d400">
   <local name="sc_ret">0</local>
   <argument name="fd">4</argument>
  </frame>
  <frame place="2" address="0x7fdcf632b071"/>
  <frame place="19" address="0x7fdcf632e5b9"/>
  <frame place="20" address="0x7fdcf63319f6"/>
  <frame place="4" address="0x7fdcf62bcace"/>
  <frame place="5" address="0x7fdcf637936e"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(79,11,'sku-11')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">11</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">79</argument>
   <argument name="order@entry">79</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(79,11,'sku-11')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13063421.052327</local>
   <local name="i">79</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">9981.8657189905643</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="11.8194077" pid="18400" tid="18400" thread="shop" call="85" call-seconds="0.071249163" callers="1" label="0" thread-cpu="1.26" syscall="fdatasync" target="/tmp/shop/shop.db-journal" waiting="1">
 <tagged>syncing</tagged>
   <watch name="in_transaction">0</watch>
  <frame place="1" address="0x7fdcf619d400">
   <local name="sc_ret">0</local>
   <argument name="fd">4</argument>
  </frame>
  <frame place="2" address="0x7fdcf632b071"/>
  <frame place="19" address="0x7fdcf632e5b9"/>
  <frame place="20" address="0x7fdcf63319f6"/>
  <frame place="4" address="0x7fdcf62bcace"/>
  <frame place="5" address="0x7fdcf637936e"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(84,12,'sku-12')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">12</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">84</argument>
   <argument name="order@entry">84</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(84,12,'sku-12')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13064032.07797</local>
   <local name="i">84</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">10534.041788989678</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="12.1531917" pid="18400" tid="18400" thread="shop" call="87" call-seconds="0.107237785" callers="1" label="0" thread-cpu="1.26" syscall="fdatasync" target="/tmp/shop/shop.db-journal" waiting="1">
 <tagged>syncing</tagged>
   <watch name="in_transaction">0</watch>
  <frame place="1" address="0x7fdcf619d400">
   <local name="sc_ret">0</local>
   <argument name="fd">4</argument>
  </frame>
  <frame place="2" address="0x7fdcf632b071"/>
  <frame place="19" address="0x7fdcf632e5b9"/>
  <frame place="20" address="0x7fdcf63319f6"/>
  <frame place="4" address="0x7fdcf62bcace"/>
  <frame place="5" address="0x7fdcf637936e"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(86,9,'sku-9')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">9</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">86</argument>
   <argument name="order@entry">86</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(86,9,'sku-9')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13064331.147554999</local>
   <local name="i">86</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">10812.253445990384</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="13.0566869" pid="18400" tid="18400" thread="shop" call="92" call-seconds="0.090471452" callers="1" label="1" thread-cpu="1.26" syscall="fdatasync" target="/tmp/shop/shop.db-journal" waiting="1">
 <tagged>syncing</tagged>
   <watch name="in_transaction">0</watch>
  <frame place="1" address="0x7fdcf619d400">
   <local name="sc_ret">0</local>
   <argument name="fd">4</argument>
  </frame>
  <frame place="2" address="0x7fdcf632b071"/>
  <frame place="19" address="0x7fdcf632e5b9"/>
  <frame place="20" address="0x7fdcf63319f6"/>
  <frame place="4" address="0x7fdcf62bcace"/>
  <frame place="5" address="0x7fdcf637936e"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(91,17,'sku-17')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">17</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">91</argument>
   <argument name="order@entry">91</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(91,17,'sku-17')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13065244.269779</local>
   <local name="i">91</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">11665.371737990528</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="13.6667617" pid="18400" tid="18400" thread="shop" call="97" call-seconds="0.070871131" callers="1" label="0" thread-cpu="1.26" syscall="fdatasync" target="/tmp/shop" waiting="1">
 <tagged>syncing</tagged>
   <watch name="in_transaction">0</watch>
  <frame place="1" address="0x7fdcf619d400">
   <local name="sc_ret">0</local>
   <argument name="fd">5</argument>
  </frame>
  <frame place="18" address="0x7fdcf632b109"/>
  <frame place="19" address="0x7fdcf632e5b9"/>
  <frame place="20" address="0x7fdcf63319f6"/>
  <frame place="4" address="0x7fdcf62bcace"/>
  <frame place="5" address="0x7fdcf637936e"/>
  <frame place="6" address="0x7fdcf6371dc3"/>
  <frame place="7" address="0x7fdcf637339f"/>
  <frame place="8" address="0x7fdcf6320f25"/>
  <frame place="9" address="0x559a85da5485">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffe68921ba0 "INSERT INTO items VALUES(96,5,'sku-5')"</argument>
   <argument name="db">0x559ac4ee9308</argument>
  </frame>
  <frame place="10" address="0x559a85da5485">
   <local name="i">5</local>
   <argument name="db">0x559ac4ee9308</argument>
   <argument name="order">96</argument>
   <argument name="order@entry">96</argument>
   <argument name="in_transaction">0</argument>
   <argument name="in_transaction@entry">0</argument>
   <local name="sql">"INSERT INTO items VALUES(96,5,'sku-5')"</local>
  </frame>
  <frame place="11" address="0x559a85da51af">
   <local name="start">13065910.539959</local>
   <local name="i">96</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">1</local>
   <local name="fixed">0</local>
   <local name="db">0x559ac4ee9308</local>
   <local name="total">12279.227834992111</local>
  </frame>
 </sample>
</midstride>
