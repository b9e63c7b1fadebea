<?xml version="1.0" encoding="UTF-8"?>
<midstride format="1" seed="1">
 <word>./shop</word>
 <word>query</word>
 <scope function="show_customer" method="breakpoint" seconds="2.36893025" n="20" calls="100"/>
 <call-times max="0.029423285">
  <bin count="2" total="0.030797709"/>
  <bin count="1" total="0.015565139"/>
  <bin count="2" total="0.033024711"/>
  <bin count="1" total="0.016739864"/>
  <bin count="2" total="0.03560434"/>
  <bin count="1" total="0.017971492"/>
  <bin count="1" total="0.01867041"/>
  <bin count="2" total="0.038421988"/>
  <bin count="1" total="0.01996363"/>
  <bin count="1" total="0.020189255"/>
  <bin count="1" total="0.020372286"/>
  <bin count="1" total="0.021796827"/>
  <bin count="3" total="0.066109746"/>
  <bin count="2" total="0.044487639"/>
  <bin count="1" total="0.022434969"/>
  <bin count="1" total="0.022605482"/>
  <bin count="3" total="0.068754578"/>
  <bin count="1" total="0.02300499"/>
  <bin count="2" total="0.046889647"/>
  <bin count="9" total="0.212097306"/>
  <bin count="5" total="0.11868945"/>
  <bin count="3" total="0.072256718"/>
  <bin count="6" total="0.145423795"/>
  <bin count="5" total="0.12266965"/>
  <bin count="12" total="0.29711656"/>
  <bin count="3" total="0.074779074"/>
  <bin count="4" total="0.100994603"/>
  <bin count="2" total="0.050989032"/>
  <bin count="2" total="0.051392922"/>
  <bin count="6" total="0.156337124"/>
  <bin count="1" total="0.026387803"/>
  <bin count="4" total="0.105916733"/>
  <bin count="2" total="0.053676677"/>
  <bin count="1" total="0.027075193"/>
  <bin count="1" total="0.027239823"/>
  <bin count="2" total="0.055287389"/>
  <bin count="1" total="0.028432409"/>
  <bin count="2" total="0.058763287"/>
 </call-times>
 <pauses max="0.004309999">
  <bin count="1" total="0.000960707"/>
  <bin count="1" total="0.001119051"/>
  <bin count="1" total="0.001126172"/>
  <bin count="2" total="0.002392802"/>
  <bin count="2" total="0.002423929"/>
  <bin count="1" total="0.001216196"/>
  <bin count="1" total="0.00123917"/>
  <bin count="4" total="0.005072141"/>
  <bin count="1" total="0.001293441"/>
  <bin count="2" total="0.002617706"/>
  <bin count="2" total="0.002641391"/>
  <bin count="4" total="0.00533511"/>
  <bin count="1" total="0.00136048"/>
  <bin count="1" total="0.001373149"/>
  <bin count="2" total="0.002780569"/>
  <bin count="3" total="0.004205043"/>
  <bin count="3" total="0.004247576"/>
  <bin count="1" total="0.001430644"/>
  <bin count="3" total="0.004327786"/>
  <bin count="1" total="0.001463232"/>
  <bin count="5" total="0.007439025"/>
  <bin count="4" total="0.006004434"/>
  <bin count="2" total="0.003030599"/>
  <bin count="2" total="0.003065931"/>
  <bin count="4" total="0.006188618"/>
  <bin count="2" total="0.003117539"/>
  <bin count="4" total="0.006331591"/>
  <bin count="4" total="0.006388354"/>
  <bin count="4" total="0.006436466"/>
  <bin count="5" total="0.008149738"/>
  <bin count="3" total="0.00493052"/>
  <bin count="2" total="0.00334781"/>
  <bin count="2" total="0.003382622"/>
  <bin count="4" total="0.006846714"/>
  <bin count="3" total="0.005161242"/>
  <bin count="1" total="0.00175808"/>
  <bin count="1" total="0.001799532"/>
  <bin count="2" total="0.00363673"/>
  <bin count="1" total="0.001832331"/>
  <bin count="1" total="0.001846812"/>
  <bin count="1" total="0.001867292"/>
  <bin count="1" total="0.001913612"/>
  <bin count="1" total="0.002074751"/>
  <bin count="1" total="0.002314166"/>
  <bin count="1" total="0.002341687"/>
  <bin count="1" total="0.00240488"/>
  <bin count="1" total="0.002470448"/>
  <bin count="1" total="0.002567162"/>
  <bin count="1" total="0.002670395"/>
  <bin count="1" total="0.002750348"/>
  <bin count="1" total="0.002886586"/>
  <bin count="1" total="0.003184163"/>
  <bin count="1" total="0.003245008"/>
  <bin count="1" total="0.00346215"/>
  <bin count="1" total="0.003613254"/>
  <bin count="1" total="0.003676969"/>
  <bin count="1" total="0.004013934"/>
  <bin count="1" total="0.004309999"/>
 </pauses>
 <run exit-code="0" wall="4.0238817" user="2.434679" system="0.07792" max-rss-kb="12368" minor-faults="2441" major-faults="6" context-switches="545"/>
 <module path="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" build-id="5221b80bd99650e3e55370b0e24f4b4dbe81264f"/>
 <module path="/tmp/shop/shop" build-id="b61a8dad3329b78e28184e743cbceda0905069f4" executable="1"/>
 <source file="/tmp/shop/shop.c">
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
  <line number="52">{</line>
  <line number="53">    char sql[200];</line>
  <line number="54">    snprintf(sql, sizeof sql, "SELECT * FROM customers WHERE id=%d", id);</line>
  <line number="55">    run(db, sql);</line>
  <line number="56">    snprintf(sql, sizeof sql, "SELECT sum(total) FROM orders WHERE customer=%d", id);</line>
  <line number="57">    run(db, sql);</line>
  <line number="58">    snprintf(sql, sizeof sql, "SELECT count(*) FROM customers WHERE email='u%d@example.test'", id);</line>
  <line number="59">    run(db, sql);</line>
  <line number="60">}</line>
  <line number="61"></line>
  <line number="62">int main(int argc, char **argv)</line>
  <line number="63">{</line>
  <line number="64">    if (argc &lt; 2)</line>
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
 </source>
 <place id="1" function="sqlite3BtreeNext" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0x3d886"/>
 <place id="2" function="sqlite3VdbeExec" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xef1fa"/>
 <place id="3" function="sqlite3_step" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xf339f"/>
 <place id="4" function="sqlite3_exec" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xa0f25"/>
 <place id="5" function="run" file="/tmp/shop/shop.c" line="32" module="/tmp/shop/shop" offset="0x15c5"/>
 <place id="6" function="show_customer" file="/tmp/shop/shop.c" line="59" module="/tmp/shop/shop" offset="0x15c5"/>
 <place id="7" function="main" file="/tmp/shop/shop.c" line="89" module="/tmp/shop/shop" offset="0x1260"/>
 <place id="8" function="sqlite3VdbeExec" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xf1217"/>
 <place id="9" function="run" file="/tmp/shop/shop.c" line="32" module="/tmp/shop/shop" offset="0x1596"/>
 <place id="10" function="show_customer" file="/tmp/shop/shop.c" line="57" module="/tmp/shop/shop" offset="0x1596"/>
 <place id="11" function="sqlite3VdbeExec" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xf1948"/>
 <place id="12" function="sqlite3VdbeExec" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xef1d8"/>
 <place id="13" function="sqlite3VdbeExec" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xef4bd"/>
 <place id="14" function="libsqlite3.so.0.8.6+0x352a0" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0x352a3"/>
 <place id="15" function="sqlite3BtreePayloadSize" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0x3c5f9"/>
 <place id="16" function="sqlite3VdbeExec" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xef708"/>
 <place id="17" function="sqlite3WhereExprUsage" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0x110ca0"/>
 <place id="18" function="libsqlite3.so.0.8.6+0x110cf0" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0x110dba"/>
 <place id="19" function="sqlite3WhereExprAnalyze" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0x110ce5"/>
 <place id="20" function="sqlite3WhereBegin" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0x109ee5"/>
 <place id="21" function="sqlite3Select" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xdf062"/>
 <place id="22" function="sqlite3Parser" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xb6379"/>
 <place id="23" function="sqlite3RunParser" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xe1e65"/>
 <place id="24" function="libsqlite3.so.0.8.6+0xbca60" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xbcbf9"/>
 <place id="25" function="libsqlite3.so.0.8.6+0xbd810" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xbd891"/>
 <place id="26" function="sqlite3_prepare_v2" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xbdcc6"/>
 <place id="27" function="sqlite3_exec" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xa0ef5"/>
 <place id="28" function="libsqlite3.so.0.8.6+0x352a0" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0x352f1"/>
 <place id="29" function="sqlite3VdbeExec" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xf1a52"/>
 <place id="30" function="libsqlite3.so.0.8.6+0xf54d0" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xf5508"/>
 <place id="31" function="sqlite3VdbeExec" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xf0da8"/>
 <place id="32" function="sqlite3BtreeNext" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0x3d889"/>
 <place id="33" function="libsqlite3.so.0.8.6+0xf54d0" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xf54f3"/>
 <place id="34" function="sqlite3VdbeExec" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xf191f"/>
 <place id="35" function="libsqlite3.so.0.8.6+0xf54d0" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xf54db"/>
 <place id="36" function="sqlite3BtreeCursorHasMoved" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0x3b8b5"/>
 <place id="37" function="sqlite3VdbeExec" module="/usr/lib/x86_64-linux-gnu/libsqlite3.so.0.8.6" offset="0xef6f8"/>
 <sample weight="1" run="1" seconds="0.3567178" pid="9581" tid="9581" thread="shop" call="3" call-seconds="0.022085419" callers="1">
  <frame place="1" address="0x7f3fa59b6886"/>
  <frame place="2" address="0x7f3fa5a681fa"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="5" address="0x55df7e4875c5">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffdf0c83f20 "SELECT count(*) FROM customers WHERE email='u1995@example.test'"</argument>
   <argument name="db">0x55dfbafc9308</argument>
  </frame>
  <frame place="6" address="0x55df7e4875c5">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">1995</argument>
   <argument name="id@entry">1995</argument>
   <local name="sql">"SELECT count(*) FROM customers WHERE email='u1995@example.test'"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4877093.6706069997</local>
   <local name="i">2</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">63.261031999252737</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="0.416069519" pid="9581" tid="9581" thread="shop" call="5" call-seconds="0.025168753" callers="1">
  <frame place="8" address="0x7f3fa5a6a217"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="9" address="0x55df7e487596">
   <argument name="sql">0x7ffdf0c83f20 "SELECT sum(total) FROM orders WHERE customer=3989"</argument>
   <argument name="db">0x55dfbafc9308</argument>
   <local name="error">0x0</local>
  </frame>
  <frame place="10" address="0x55df7e487596">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">3989</argument>
   <argument name="id@entry">3989</argument>
   <local name="sql">"SELECT sum(total) FROM orders WHERE customer=3989"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4877176.4128280003</local>
   <local name="i">4</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">125.71308899950236</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="0.889597321" pid="9581" tid="9581" thread="shop" call="16" call-seconds="0.026069897" callers="1">
  <frame place="11" address="0x7f3fa5a6a948"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="9" address="0x55df7e487596">
   <argument name="sql">0x7ffdf0c83f20 "SELECT sum(total) FROM orders WHERE customer=14956"</argument>
   <argument name="db">0x55dfbafc9308</argument>
   <local name="error">0x0</local>
  </frame>
  <frame place="10" address="0x55df7e487596">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">14956</argument>
   <argument name="id@entry">14956</argument>
   <local name="sql">"SELECT sum(total) FROM orders WHERE customer=14956"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4877646.972298</local>
   <local name="i">15</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">484.38624099642038</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="1.01155227" pid="9581" tid="9581" thread="shop" call="19" call-seconds="0.026073471" callers="1">
  <frame place="12" address="0x7f3fa5a681d8"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="9" address="0x55df7e487596">
   <argument name="sql">0x7ffdf0c83f20 "SELECT sum(total) FROM orders WHERE customer=17947"</argument>
   <argument name="db">0x55dfbafc9308</argument>
   <local name="error">0x0</local>
  </frame>
  <frame place="10" address="0x55df7e487596">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">17947</argument>
   <argument name="id@entry">17947</argument>
   <local name="sql">"SELECT sum(total) FROM orders WHERE customer=17947"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4877774.3491430003</local>
   <local name="i">18</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">581.37242599669844</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="1.1753453" pid="9581" tid="9581" thread="shop" call="23" call-seconds="0.025395544" callers="1">
  <frame place="13" address="0x7f3fa5a684bd"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="9" address="0x55df7e487596">
   <argument name="sql">0x7ffdf0c83f20 "SELECT sum(total) FROM orders WHERE customer=21935"</argument>
   <argument name="db">0x55dfbafc9308</argument>
   <local name="error">0x0</local>
  </frame>
  <frame place="10" address="0x55df7e487596">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">21935</argument>
   <argument name="id@entry">21935</argument>
   <local name="sql">"SELECT sum(total) FROM orders WHERE customer=21935"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4877934.9778070003</local>
   <local name="i">22</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">701.43793599586934</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="1.33895535" pid="9581" tid="9581" thread="shop" call="27" call-seconds="0.026099309" callers="1">
  <frame place="14" address="0x7f3fa59ae2a3"/>
  <frame place="15" address="0x7f3fa59b55f9"/>
  <frame place="16" address="0x7f3fa5a68708"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="9" address="0x55df7e487596">
   <argument name="sql">0x7ffdf0c83f20 "SELECT sum(total) FROM orders WHERE customer=25923"</argument>
   <argument name="db">0x55dfbafc9308</argument>
   <local name="error">0x0</local>
  </frame>
  <frame place="10" address="0x55df7e487596">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">25923</argument>
   <argument name="id@entry">25923</argument>
   <local name="sql">"SELECT sum(total) FROM orders WHERE customer=25923"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4878093.611579</local>
   <local name="i">26</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">818.73143999557942</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="1.46438885" pid="9581" tid="9581" thread="shop" call="30" call-seconds="0.02653432" callers="1">
  <frame place="17" address="0x7f3fa5a89ca0"/>
  <frame place="18" address="0x7f3fa5a89dba"/>
  <frame place="19" address="0x7f3fa5a89ce5"/>
  <frame place="20" address="0x7f3fa5a82ee5"/>
  <frame place="21" address="0x7f3fa5a58062"/>
  <frame place="22" address="0x7f3fa5a2f379"/>
  <frame place="23" address="0x7f3fa5a5ae65"/>
  <frame place="24" address="0x7f3fa5a35bf9"/>
  <frame place="25" address="0x7f3fa5a36891"/>
  <frame place="26" address="0x7f3fa5a36cc6"/>
  <frame place="27" address="0x7f3fa5a19ef5"/>
  <frame place="5" address="0x55df7e4875c5">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffdf0c83f20 "SELECT count(*) FROM customers WHERE email='u28914@example.test'"</argument>
   <argument name="db">0x55dfbafc9308</argument>
  </frame>
  <frame place="6" address="0x55df7e4875c5">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">28914</argument>
   <argument name="id@entry">28914</argument>
   <local name="sql">"SELECT count(*) FROM customers WHERE email='u28914@example.test'"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4878207.7851910004</local>
   <local name="i">29</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">902.41260999627411</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="1.69510156" pid="9581" tid="9581" thread="shop" call="36" call-seconds="0.027239823" callers="1">
  <frame place="14" address="0x7f3fa59ae2a3"/>
  <frame place="15" address="0x7f3fa59b55f9"/>
  <frame place="16" address="0x7f3fa5a68708"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="9" address="0x55df7e487596">
   <argument name="sql">0x7ffdf0c83f20 "SELECT sum(total) FROM orders WHERE customer=34896"</argument>
   <argument name="db">0x55dfbafc9308</argument>
   <local name="error">0x0</local>
  </frame>
  <frame place="10" address="0x55df7e487596">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">34896</argument>
   <argument name="id@entry">34896</argument>
   <local name="sql">"SELECT sum(total) FROM orders WHERE customer=34896"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4878451.9343670001</local>
   <local name="i">35</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">1085.6511649945751</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="1.71151143" pid="9581" tid="9581" thread="shop" call="36" call-seconds="0.027239823" callers="1">
  <frame place="28" address="0x7f3fa59ae2f1"/>
  <frame place="15" address="0x7f3fa59b55f9"/>
  <frame place="16" address="0x7f3fa5a68708"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="5" address="0x55df7e4875c5">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffdf0c83f20 "SELECT count(*) FROM customers WHERE email='u34896@example.test'"</argument>
   <argument name="db">0x55dfbafc9308</argument>
  </frame>
  <frame place="6" address="0x55df7e4875c5">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">34896</argument>
   <argument name="id@entry">34896</argument>
   <local name="sql">"SELECT count(*) FROM customers WHERE email='u34896@example.test'"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4878451.9343670001</local>
   <local name="i">35</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">1085.6511649945751</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="1.93047696" pid="9581" tid="9581" thread="shop" call="42" call-seconds="0.023442445" callers="1">
  <frame place="29" address="0x7f3fa5a6aa52"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="9" address="0x55df7e487596">
   <argument name="sql">0x7ffdf0c83f20 "SELECT sum(total) FROM orders WHERE customer=40878"</argument>
   <argument name="db">0x55dfbafc9308</argument>
   <local name="error">0x0</local>
  </frame>
  <frame place="10" address="0x55df7e487596">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">40878</argument>
   <argument name="id@entry">40878</argument>
   <local name="sql">"SELECT sum(total) FROM orders WHERE customer=40878"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4878681.3316310002</local>
   <local name="i">41</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">1254.0916379950941</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="2.27593698" pid="9581" tid="9581" thread="shop" call="51" call-seconds="0.029423285" callers="1">
  <frame place="30" address="0x7f3fa5a6e508"/>
  <frame place="31" address="0x7f3fa5a69da8"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="5" address="0x55df7e4875c5">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffdf0c83f20 "SELECT count(*) FROM customers WHERE email='u49851@example.test'"</argument>
   <argument name="db">0x55dfbafc9308</argument>
  </frame>
  <frame place="6" address="0x55df7e4875c5">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">49851</argument>
   <argument name="id@entry">49851</argument>
   <local name="sql">"SELECT count(*) FROM customers WHERE email='u49851@example.test'"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4879010.5706639998</local>
   <local name="i">50</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">1492.011839996092</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="2.34667224" pid="9581" tid="9581" thread="shop" call="53" call-seconds="0.023554941" callers="1">
  <frame place="32" address="0x7f3fa59b6889"/>
  <frame place="2" address="0x7f3fa5a681fa"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="9" address="0x55df7e487596">
   <argument name="sql">0x7ffdf0c83f20 "SELECT sum(total) FROM orders WHERE customer=51845"</argument>
   <argument name="db">0x55dfbafc9308</argument>
   <local name="error">0x0</local>
  </frame>
  <frame place="10" address="0x55df7e487596">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">51845</argument>
   <argument name="id@entry">51845</argument>
   <local name="sql">"SELECT sum(total) FROM orders WHERE customer=51845"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4879098.8915630002</local>
   <local name="i">52</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">1557.4108079969883</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="2.64021348" pid="9581" tid="9581" thread="shop" call="61" call-seconds="0.023597866" callers="1">
  <frame place="28" address="0x7f3fa59ae2f1"/>
  <frame place="15" address="0x7f3fa59b55f9"/>
  <frame place="16" address="0x7f3fa5a68708"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="9" address="0x55df7e487596">
   <argument name="sql">0x7ffdf0c83f20 "SELECT sum(total) FROM orders WHERE customer=59821"</argument>
   <argument name="db">0x55dfbafc9308</argument>
   <local name="error">0x0</local>
  </frame>
  <frame place="10" address="0x55df7e487596">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">59821</argument>
   <argument name="id@entry">59821</argument>
   <local name="sql">"SELECT sum(total) FROM orders WHERE customer=59821"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4879399.0783430003</local>
   <local name="i">60</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">1776.2561659989879</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="2.80525649" pid="9581" tid="9581" thread="shop" call="65" call-seconds="0.024259399" callers="1">
  <frame place="33" address="0x7f3fa5a6e4f3"/>
  <frame place="31" address="0x7f3fa5a69da8"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="5" address="0x55df7e4875c5">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffdf0c83f20 "SELECT count(*) FROM customers WHERE email='u63809@example.test'"</argument>
   <argument name="db">0x55dfbafc9308</argument>
  </frame>
  <frame place="6" address="0x55df7e4875c5">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">63809</argument>
   <argument name="id@entry">63809</argument>
   <local name="sql">"SELECT count(*) FROM customers WHERE email='u63809@example.test'"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4879545.7489130003</local>
   <local name="i">64</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">1882.0923749981448</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="2.93801543" pid="9581" tid="9581" thread="shop" call="69" call-seconds="0.024649261" callers="1">
  <frame place="1" address="0x7f3fa59b6886"/>
  <frame place="2" address="0x7f3fa5a681fa"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="9" address="0x55df7e487596">
   <argument name="sql">0x7ffdf0c83f20 "SELECT sum(total) FROM orders WHERE customer=67797"</argument>
   <argument name="db">0x55dfbafc9308</argument>
   <local name="error">0x0</local>
  </frame>
  <frame place="10" address="0x55df7e487596">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">67797</argument>
   <argument name="id@entry">67797</argument>
   <local name="sql">"SELECT sum(total) FROM orders WHERE customer=67797"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4879695.9984870004</local>
   <local name="i">68</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">1991.6942899981514</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="3.17674904" pid="9581" tid="9581" thread="shop" call="75" call-seconds="0.023583269" callers="1">
  <frame place="34" address="0x7f3fa5a6a91f"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="5" address="0x55df7e4875c5">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffdf0c83f20 "SELECT count(*) FROM customers WHERE email='u73779@example.test'"</argument>
   <argument name="db">0x55dfbafc9308</argument>
  </frame>
  <frame place="6" address="0x55df7e4875c5">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">73779</argument>
   <argument name="id@entry">73779</argument>
   <local name="sql">"SELECT count(*) FROM customers WHERE email='u73779@example.test'"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4879922.0197529998</local>
   <local name="i">74</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">2156.7822899976745</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="3.38839672" pid="9581" tid="9581" thread="shop" call="82" call-seconds="0.022307599" callers="1">
  <frame place="35" address="0x7f3fa5a6e4db"/>
  <frame place="31" address="0x7f3fa5a69da8"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="5" address="0x55df7e4875c5">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffdf0c83f20 "SELECT count(*) FROM customers WHERE email='u80758@example.test'"</argument>
   <argument name="db">0x55dfbafc9308</argument>
  </frame>
  <frame place="6" address="0x55df7e4875c5">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">80758</argument>
   <argument name="id@entry">80758</argument>
   <local name="sql">"SELECT count(*) FROM customers WHERE email='u80758@example.test'"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4880135.8058599997</local>
   <local name="i">81</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">2298.9379019970074</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="3.48622555" pid="9581" tid="9581" thread="shop" call="85" call-seconds="0.024671049" callers="1">
  <frame place="1" address="0x7f3fa59b6886"/>
  <frame place="2" address="0x7f3fa5a681fa"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="9" address="0x55df7e487596">
   <argument name="sql">0x7ffdf0c83f20 "SELECT sum(total) FROM orders WHERE customer=83749"</argument>
   <argument name="db">0x55dfbafc9308</argument>
   <local name="error">0x0</local>
  </frame>
  <frame place="10" address="0x55df7e487596">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">83749</argument>
   <argument name="id@entry">83749</argument>
   <local name="sql">"SELECT sum(total) FROM orders WHERE customer=83749"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4880237.4512569997</local>
   <local name="i">84</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">2370.1647069975734</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="3.59537745" pid="9581" tid="9581" thread="shop" call="88" call-seconds="0.016739864" callers="1">
  <frame place="14" address="0x7f3fa59ae2a3"/>
  <frame place="15" address="0x7f3fa59b55f9"/>
  <frame place="16" address="0x7f3fa5a68708"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="5" address="0x55df7e4875c5">
   <local name="error">0x0</local>
   <argument name="sql">0x7ffdf0c83f20 "SELECT count(*) FROM customers WHERE email='u86740@example.test'"</argument>
   <argument name="db">0x55dfbafc9308</argument>
  </frame>
  <frame place="6" address="0x55df7e4875c5">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">86740</argument>
   <argument name="id@entry">86740</argument>
   <local name="sql">"SELECT count(*) FROM customers WHERE email='u86740@example.test'"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4880345.7896600002</local>
   <local name="i">87</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">2448.0616539986804</local>
  </frame>
 </sample>
 <sample weight="1" run="1" seconds="3.79017672" pid="9581" tid="9581" thread="shop" call="94" call-seconds="0.023477286" callers="1">
  <frame place="36" address="0x7f3fa59b48b5"/>
  <frame place="37" address="0x7f3fa5a686f8"/>
  <frame place="3" address="0x7f3fa5a6c39f"/>
  <frame place="4" address="0x7f3fa5a19f25"/>
  <frame place="9" address="0x55df7e487596">
   <argument name="sql">0x7ffdf0c83f20 "SELECT sum(total) FROM orders WHERE customer=92722"</argument>
   <argument name="db">0x55dfbafc9308</argument>
   <local name="error">0x0</local>
  </frame>
  <frame place="10" address="0x55df7e487596">
   <argument name="db">0x55dfbafc9308</argument>
   <argument name="id">92722</argument>
   <argument name="id@entry">92722</argument>
   <local name="sql">"SELECT sum(total) FROM orders WHERE customer=92722"</local>
  </frame>
  <frame place="7" address="0x55df7e487260">
   <local name="start">4880552.3677239995</local>
   <local name="i">93</local>
   <argument name="argc">&lt;optimized out&gt;</argument>
   <argument name="argv">&lt;optimized out&gt;</argument>
   <local name="inserting">0</local>
   <local name="fixed">0</local>
   <local name="db">0x55dfbafc9308</local>
   <local name="total">2592.9368339991197</local>
  </frame>
 </sample>
</midstride>
