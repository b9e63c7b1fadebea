<?xml version="1.0" encoding="UTF-8"?>
<midstride format="1" seed="3613563569">
 <word>./prices</word>
 <scope function="quote" method="breakpoint" seconds="19.5982925" stop-seconds="2.25803966" n="20" followed="all" calls="103"/>
 <cpu kernel-share="0" faults-per-second="0" throttled-seconds="0"/>
 <call-times max="0.432387696">
  <bin count="1" total="0.001194512"/>
  <bin count="1" total="0.00235928"/>
  <bin count="1" total="0.003381696"/>
  <bin count="1" total="0.003674176"/>
  <bin count="1" total="0.003761856"/>
  <bin count="1" total="0.003802656"/>
  <bin count="1" total="0.004119248"/>
  <bin count="1" total="0.005284016"/>
  <bin count="1" total="0.008038912"/>
  <bin count="1" total="0.008804752"/>
  <bin count="1" total="0.013145744"/>
  <bin count="1" total="0.01905808"/>
  <bin count="2" total="0.28880928"/>
  <bin count="2" total="0.293737152"/>
  <bin count="1" total="0.149601104"/>
  <bin count="4" total="0.611877504"/>
  <bin count="1" total="0.155150144"/>
  <bin count="3" total="0.472675504"/>
  <bin count="4" total="0.643955456"/>
  <bin count="2" total="0.324849896"/>
  <bin count="2" total="0.3288632"/>
  <bin count="2" total="0.333593024"/>
  <bin count="3" total="0.508062608"/>
  <bin count="1" total="0.170605104"/>
  <bin count="2" total="0.35196128"/>
  <bin count="2" total="0.356143856"/>
  <bin count="1" total="0.17987616"/>
  <bin count="2" total="0.361983168"/>
  <bin count="1" total="0.182931504"/>
  <bin count="1" total="0.187307805"/>
  <bin count="2" total="0.388235376"/>
  <bin count="1" total="0.196615152"/>
  <bin count="1" total="0.19899788"/>
  <bin count="1" total="0.200254512"/>
  <bin count="1" total="0.20425576"/>
  <bin count="2" total="0.413733691"/>
  <bin count="2" total="0.415982944"/>
  <bin count="1" total="0.209827968"/>
  <bin count="1" total="0.21243168"/>
  <bin count="2" total="0.433587568"/>
  <bin count="3" total="0.654930268"/>
  <bin count="1" total="0.220548624"/>
  <bin count="1" total="0.2442348"/>
  <bin count="5" total="1.23259091"/>
  <bin count="2" total="0.504133632"/>
  <bin count="1" total="0.260173808"/>
  <bin count="1" total="0.26301824"/>
  <bin count="3" total="0.800442768"/>
  <bin count="1" total="0.270488864"/>
  <bin count="1" total="0.27305136"/>
  <bin count="3" total="0.824449632"/>
  <bin count="2" total="0.553725344"/>
  <bin count="2" total="0.56006016"/>
  <bin count="1" total="0.285560944"/>
  <bin count="1" total="0.288302016"/>
  <bin count="1" total="0.29481952"/>
  <bin count="1" total="0.298573296"/>
  <bin count="1" total="0.29986896"/>
  <bin count="1" total="0.318246224"/>
  <bin count="2" total="0.661023808"/>
  <bin count="1" total="0.339641616"/>
  <bin count="1" total="0.342976992"/>
  <bin count="1" total="0.432387696"/>
 </call-times>
 <pauses max="0.047521696">
  <bin count="1" total="0.002444064"/>
  <bin count="2" total="0.005037104"/>
  <bin count="1" total="0.00262216"/>
  <bin count="2" total="0.00547552"/>
  <bin count="1" total="0.002959616"/>
  <bin count="1" total="0.00298576"/>
  <bin count="1" total="0.003010048"/>
  <bin count="1" total="0.003267312"/>
  <bin count="1" total="0.003298096"/>
  <bin count="1" total="0.003346896"/>
  <bin count="1" total="0.0036276"/>
  <bin count="3" total="0.01096216"/>
  <bin count="2" total="0.007474496"/>
  <bin count="2" total="0.007647008"/>
  <bin count="1" total="0.00392824"/>
  <bin count="3" total="0.012369632"/>
  <bin count="3" total="0.012491472"/>
  <bin count="1" total="0.00426192"/>
  <bin count="2" total="0.008683872"/>
  <bin count="1" total="0.004395184"/>
  <bin count="1" total="0.004417504"/>
  <bin count="1" total="0.004523008"/>
  <bin count="1" total="0.00470568"/>
  <bin count="2" total="0.009660784"/>
  <bin count="1" total="0.00487"/>
  <bin count="3" total="0.014797392"/>
  <bin count="1" total="0.004967712"/>
  <bin count="1" total="0.005092768"/>
  <bin count="1" total="0.00510776"/>
  <bin count="1" total="0.005181872"/>
  <bin count="1" total="0.005554752"/>
  <bin count="2" total="0.011371088"/>
  <bin count="2" total="0.011471072"/>
  <bin count="1" total="0.005829376"/>
  <bin count="3" total="0.018219152"/>
  <bin count="2" total="0.012226592"/>
  <bin count="1" total="0.006195392"/>
  <bin count="2" total="0.012918048"/>
  <bin count="1" total="0.006510192"/>
  <bin count="1" total="0.006601248"/>
  <bin count="1" total="0.006650848"/>
  <bin count="1" total="0.006819728"/>
  <bin count="1" total="0.006925376"/>
  <bin count="1" total="0.007037728"/>
  <bin count="2" total="0.01424088"/>
  <bin count="2" total="0.01463136"/>
  <bin count="1" total="0.007370864"/>
  <bin count="1" total="0.007452032"/>
  <bin count="1" total="0.007597632"/>
  <bin count="1" total="0.00765936"/>
  <bin count="1" total="0.007841264"/>
  <bin count="2" total="0.015800752"/>
  <bin count="1" total="0.00816024"/>
  <bin count="1" total="0.008339408"/>
  <bin count="1" total="0.00864168"/>
  <bin count="1" total="0.008741472"/>
  <bin count="1" total="0.00977008"/>
  <bin count="1" total="0.010071744"/>
  <bin count="1" total="0.010736144"/>
  <bin count="1" total="0.011099392"/>
  <bin count="1" total="0.011405392"/>
  <bin count="1" total="0.011954832"/>
  <bin count="1" total="0.012367616"/>
  <bin count="1" total="0.013527552"/>
  <bin count="1" total="0.013646944"/>
  <bin count="1" total="0.014281264"/>
  <bin count="2" total="0.031975168"/>
  <bin count="1" total="0.0210968"/>
  <bin count="1" total="0.02181512"/>
  <bin count="1" total="0.021962512"/>
  <bin count="1" total="0.023446704"/>
  <bin count="1" total="0.0252856"/>
  <bin count="1" total="0.025521536"/>
  <bin count="1" total="0.032766176"/>
  <bin count="1" total="0.047521696"/>
 </pauses>
 <run signal="15" wall="6.04016211" user="4.761343" system="0.355204" calls="103" call-seconds="19.5982925" max-rss-kb="2632" minor-faults="869" context-switches="1866" host="(none)"/>
 <module path="/lib/aarch64-linux-gnu/libc.so.6" build-id="fe852595553a3b82f1f3cd44f8783d5919398d90"/>
 <module path="/src/prices" build-id="130f0620ff975d99a33a105d85a8d92957bb46bc" executable="1"/>
 <source file="/src/prices.c">
  <line number="10">enum { ITEMS = 200000, CLIENTS = 4, QUOTES = 150 };</line>
  <line number="11"></line>
  <line number="12">static pthread_mutex_t price_lock = PTHREAD_MUTEX_INITIALIZER;</line>
  <line number="13">static int *prices, is_fixed;</line>
  <line number="14">static _Atomic long nanoseconds;</line>
  <line number="15">static _Atomic int sink;</line>
  <line number="16"></line>
  <line number="17">static int compare(const void *a, const void *b)</line>
  <line number="18">{</line>
  <line number="19">    return *(const int *)a - *(const int *)b;</line>
  <line number="20">}</line>
  <line number="21"></line>
  <line number="22">__attribute__((noipa)) int *load_prices(const char *supplier)</line>
  <line number="23">{</line>
  <line number="24">    int *fresh = malloc(ITEMS * sizeof *fresh);</line>
  <line number="25">    for (int i = 0; i &lt; ITEMS; i++)</line>
  <line number="26">        fresh[i] = rand() % 100000;</line>
  <line number="27">    qsort(fresh, ITEMS, sizeof *fresh, compare);</line>
  <line number="28">    sink += *supplier;</line>
  <line number="29">    return fresh;</line>
  <line number="30">}</line>
  <line number="31"></line>
  <line number="32">static void *refresh(void *unused)</line>
  <line number="33">{</line>
  <line number="34">    pthread_setname_np(pthread_self(), "refresher");</line>
  <line number="35">    for (;; usleep(20000)) {</line>
  <line number="36">        int *fresh = is_fixed ? load_prices("acme") : NULL;</line>
  <line number="37">        pthread_mutex_lock(&amp;price_lock);</line>
  <line number="38">        free(prices);</line>
  <line number="39">        prices = fresh ? fresh : load_prices("acme");</line>
  <line number="40">        pthread_mutex_unlock(&amp;price_lock);</line>
  <line number="41">    }</line>
  <line number="42">    return unused;</line>
  <line number="43">}</line>
  <line number="44"></line>
  <line number="45">__attribute__((noipa)) int quote(int item)</line>
  <line number="46">{</line>
  <line number="47">    pthread_mutex_lock(&amp;price_lock);</line>
  <line number="48">    int price = prices[item];</line>
  <line number="49">    pthread_mutex_unlock(&amp;price_lock);</line>
  <line number="50">    usleep(500); /* stands for sending the answer */</line>
  <line number="51">    return price;</line>
  <line number="52">}</line>
  <line number="53"></line>
  <line number="54">static long now(void)</line>
  <line number="55">{</line>
  <line number="57">    clock_gettime(CLOCK_MONOTONIC, &amp;t);</line>
  <line number="58">    return t.tv_sec * 1000000000L + t.tv_nsec;</line>
  <line number="59">}</line>
  <line number="60"></line>
  <line number="61">static void *client(void *unused)</line>
  <line number="62">{</line>
  <line number="63">    for (int i = 0; i &lt; QUOTES; i++, usleep(10000)) {</line>
  <line number="64">        long began = now();</line>
  <line number="65">        sink += quote(i);</line>
  <line number="66">        nanoseconds += now() - began;</line>
  <line number="67">    }</line>
  <line number="68">    return unused;</line>
  <line number="69">}</line>
  <line number="70"></line>
  <line number="71">int main(int argc, char **argv)</line>
  <line number="72">{</line>
  <line number="73">    pthread_t refresher, clients[CLIENTS];</line>
 </source>
 <place id="1" function="libc.so.6+0x7ea44" module="/lib/aarch64-linux-gnu/libc.so.6" instruction="cmn\x09x0, #0x1, lsl #12" offset="0x7ea90"/>
 <place id="2" function="pthread_mutex_lock" module="/lib/aarch64-linux-gnu/libc.so.6" offset="0x84bbc"/>
 <place id="3" function="quote" file="/src/prices.c" line="47" module="/src/prices" offset="0xebc"/>
 <place id="4" function="client" file="/src/prices.c" line="65" module="/src/prices" offset="0xf50"/>
 <place id="5" function="libc.so.6+0x81770" module="/lib/aarch64-linux-gnu/libc.so.6" offset="0x81a50"/>
 <place id="6" function="libc.so.6+0xeb950" module="/lib/aarch64-linux-gnu/libc.so.6" offset="0xeb95c"/>
 <place id="7" function="libc.so.6+0x3e440" module="/lib/aarch64-linux-gnu/libc.so.6" instruction="cmp\x09w0, #0x0" offset="0x3e608"/>
 <place id="8" function="libc.so.6+0x3e440" module="/lib/aarch64-linux-gnu/libc.so.6" offset="0x3e488"/>
 <place id="9" function="libc.so.6+0x3e440" module="/lib/aarch64-linux-gnu/libc.so.6" offset="0x3e4a0"/>
 <place id="10" function="qsort_r" module="/lib/aarch64-linux-gnu/libc.so.6" offset="0x3e7f0"/>
 <place id="11" function="load_prices" file="/src/prices.c" line="27" module="/src/prices" offset="0xdbc"/>
 <place id="12" function="refresh" file="/src/prices.c" line="39" module="/src/prices" offset="0xe40"/>
 <place id="13" function="[blocked by holder]" offset="0x0"/>
 <place id="14" function="compare" file="/src/prices.c" line="18" module="/src/prices" instruction="bti\x09c" offset="0xd20"/>
 <place id="15" function="libc.so.6+0x3e440" module="/lib/aarch64-linux-gnu/libc.so.6" offset="0x3e608"/>
 <place id="16" function="libc.so.6+0x136e60" module="/lib/aarch64-linux-gnu/libc.so.6" instruction="bti\x09c" offset="0x136e60"/>
 <place id="17" function="random" module="/lib/aarch64-linux-gnu/libc.so.6" offset="0x3f48c"/>
 <place id="18" function="rand" module="/lib/aarch64-linux-gnu/libc.so.6" offset="0x3f1fc"/>
 <place id="19" function="load_prices" file="/src/prices.c" line="26" module="/src/prices" offset="0xd84"/>
 <place id="20" function="random_r" module="/lib/aarch64-linux-gnu/libc.so.6" instruction="mov\x09w0, #0x0                   \x09// #0" offset="0x3f928"/>
 <place id="21" function="random" module="/lib/aarch64-linux-gnu/libc.so.6" offset="0x3f4a4"/>
 <place id="22" function="libc.so.6+0x3e440" module="/lib/aarch64-linux-gnu/libc.so.6" instruction="cmp\x09w0, #0x0" offset="0x3e5d4"/>
 <place id="23" function="[blocked by waker]" offset="0x0"/>
 <place id="24" function="libc.so.6+0x3e440" module="/lib/aarch64-linux-gnu/libc.so.6" instruction="ldr\x09w0, [x19], #4" offset="0x3e5e0"/>
 <place id="25" function="libc.so.6+0x9cb40" module="/lib/aarch64-linux-gnu/libc.so.6" instruction="ldr\x09x6, [x1]" offset="0x9cb7c"/>
 <slow-call weight="1" run="1" seconds="0.888188928" pid="134" tid="139" thread="prices" call="14" call-seconds="0.432387696" call-began="0.888188928" callers="3" thread-cpu="0.06" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">3</argument>
   <argument name="item@entry">3</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">23796185072</local>
   <local name="i">3</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.289369424" pid="134" tid="136" thread="prices" call="1" call-seconds="0.342976992" call-began="0.289369424" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">0</argument>
   <argument name="item@entry">0</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">23174255168</local>
   <local name="i">0</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.304035232" pid="134" tid="137" thread="prices" call="2" call-seconds="0.339641616" call-began="0.304035232" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">0</argument>
   <argument name="item@entry">0</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">23191595168</local>
   <local name="i">0</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.316915904" pid="134" tid="139" thread="prices" call="3" call-seconds="0.330861568" call-began="0.316915904" callers="3" thread-cpu="0.06" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">0</argument>
   <argument name="item@entry">0</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">23211565472</local>
   <local name="i">0</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </slow-call>
 <slow-call weight="1" run="1" seconds="0.320831616" pid="134" tid="138" thread="prices" call="4" call-seconds="0.33016224" call-began="0.320831616" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">0</argument>
   <argument name="item@entry">0</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">23213959168</local>
   <local name="i">0</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </slow-call>
 <slow-call weight="1" run="1" seconds="2.30731766" pid="134" tid="137" thread="prices" call="31" call-seconds="0.318246224" call-began="2.30731766" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">7</argument>
   <argument name="item@entry">7</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">25199290624</local>
   <local name="i">7</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </slow-call>
 <slow-call weight="1" run="1" seconds="2.33470043" pid="134" tid="139" call="33" call-seconds="0.29986896">
 </slow-call>
 <slow-call weight="1" run="1" seconds="2.32670266" pid="134" tid="136" call="32" call-seconds="0.298573296">
 </slow-call>
 <slow-call weight="1" run="1" seconds="2.34143912" pid="134" tid="138" thread="prices" call="34" call-seconds="0.29481952" call-began="2.34143912" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">7</argument>
   <argument name="item@entry">7</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">25236727776</local>
   <local name="i">7</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </slow-call>
 <slow-call weight="1" run="1" seconds="1.98284424" pid="134" tid="138" thread="prices" call="27" call-seconds="0.288302016" call-began="1.98284424" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">6</argument>
   <argument name="item@entry">6</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">24869066912</local>
   <local name="i">6</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </slow-call>
 <slow-call weight="1" run="1" seconds="2.00498154" pid="134" tid="139" thread="prices" call="29" call-seconds="0.285560944" call-began="2.00498154" callers="3" thread-cpu="0.06" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">7</argument>
   <argument name="item@entry">7</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">24903359824</local>
   <local name="i">7</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </slow-call>
 <slow-call weight="1" run="1" seconds="1.6649255" pid="134" tid="137" call="24" call-seconds="0.2800676">
 </slow-call>
 <slow-call weight="1" run="1" seconds="1.67688611" pid="134" tid="136" thread="prices" call="25" call-seconds="0.27999256" call-began="1.67688611" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">6</argument>
   <argument name="item@entry">6</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">24561945008</local>
   <local name="i">6</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </slow-call>
 <slow-call weight="1" run="1" seconds="5.0231067" pid="134" tid="139" call="90" call-seconds="0.277673632">
 </slow-call>
 <slow-call weight="1" run="1" seconds="1.98807048" pid="134" tid="137" thread="prices" call="28" call-seconds="0.276051712" call-began="1.98807048" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">6</argument>
   <argument name="item@entry">6</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">24884346304</local>
   <local name="i">6</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </slow-call>
 <slow-call weight="1" run="1" seconds="1.69094522" pid="134" tid="139" thread="prices" call="26" call-seconds="0.275878928" call-began="1.69094522" callers="3" thread-cpu="0.06" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">6</argument>
   <argument name="item@entry">6</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">24575712560</local>
   <local name="i">6</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </slow-call>
 <slow-call weight="1" run="1" seconds="5.00563485" pid="134" tid="137" call="87" call-seconds="0.275048352">
 </slow-call>
 <slow-call weight="1" run="1" seconds="5.01761678" pid="134" tid="136" call="89" call-seconds="0.273522352">
 </slow-call>
 <slow-call weight="1" run="1" seconds="5.01248218" pid="134" tid="138" thread="prices" call="88" call-seconds="0.27305136" call-began="5.01248218" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">21</argument>
   <argument name="item@entry">21</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">27916772128</local>
   <local name="i">21</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </slow-call>
 <slow-call weight="1" run="1" seconds="3.29099168" pid="134" tid="139" call="48" call-seconds="0.270488864">
 </slow-call>
 <sample weight="1" run="1" seconds="0.348303168" pid="134" tid="136" thread="prices" call="1" call-seconds="0.342976992" call-began="0.289369424" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">0</argument>
   <argument name="item@entry">0</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">23174255168</local>
   <local name="i">0</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="7" address="0xfffff7e3e608"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="10" address="0xfffff7e3e7f0"/>
  <frame place="11" address="0xaaaaaaaa0dbc">
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.567087808" pid="134" tid="137" thread="prices" call="2" call-seconds="0.339641616" call-began="0.304035232" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">0</argument>
   <argument name="item@entry">0</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">23191595168</local>
   <local name="i">0</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="7" address="0xfffff7e3e608"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="10" address="0xfffff7e3e7f0"/>
  <frame place="11" address="0xaaaaaaaa0dbc">
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.776333216" pid="134" tid="137" thread="prices" call="8" call-seconds="0.144390208" call-began="0.707359904" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">1</argument>
   <argument name="item@entry">1</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">23580618016</local>
   <local name="i">1</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="14" address="0xaaaaaaaa0d20">
   <argument name="a">0xfffff008911c</argument>
   <argument name="b">0xfffff008c198</argument>
  </frame>
  <frame place="15" address="0xfffff7e3e608"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="10" address="0xfffff7e3e7f0"/>
  <frame place="11" address="0xaaaaaaaa0dbc">
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.895717712" pid="134" tid="138" thread="prices" call="11" call-seconds="0.218922576" call-began="0.869452224" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">2</argument>
   <argument name="item@entry">2</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">23776247984</local>
   <local name="i">2</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="16" address="0xfffff7f36e60"/>
  <frame place="17" address="0xfffff7e3f48c"/>
  <frame place="18" address="0xfffff7e3f1fc"/>
  <frame place="19" address="0xaaaaaaaa0d84">
   <local name="i">159774</local>
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="0.96161096" pid="134" tid="137" thread="prices" call="12" call-seconds="0.220548624" call-began="0.873881968" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">2</argument>
   <argument name="item@entry">2</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">23780210976</local>
   <local name="i">2</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="7" address="0xfffff7e3e608"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="10" address="0xfffff7e3e7f0"/>
  <frame place="11" address="0xaaaaaaaa0dbc">
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="1.40043178" pid="134" tid="139" thread="prices" call="18" call-seconds="0.246567488" call-began="1.36806251" callers="3" thread-cpu="0.06" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">4</argument>
   <argument name="item@entry">4</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">24269228864</local>
   <local name="i">4</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="20" address="0xfffff7e3f928"/>
  <frame place="21" address="0xfffff7e3f4a4"/>
  <frame place="18" address="0xfffff7e3f1fc"/>
  <frame place="19" address="0xaaaaaaaa0d84">
   <local name="i">95921</local>
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="1.52267368" pid="134" tid="138" thread="prices" call="19" call-seconds="0.246552624" call-began="1.3713541" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">4</argument>
   <argument name="item@entry">4</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">24272722528</local>
   <local name="i">4</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="22" address="0xfffff7e3e5d4"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="10" address="0xfffff7e3e7f0"/>
  <frame place="11" address="0xaaaaaaaa0dbc">
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="2.11377144" pid="134" tid="139" thread="prices" call="29" call-seconds="0.285560944" call-began="2.00498154" callers="3" thread-cpu="0.06" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">7</argument>
   <argument name="item@entry">7</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">24903359824</local>
   <local name="i">7</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="7" address="0xfffff7e3e608"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="10" address="0xfffff7e3e7f0"/>
  <frame place="11" address="0xaaaaaaaa0dbc">
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="2.28576491" pid="134" tid="138" thread="prices" call="27" call-seconds="0.288302016" call-began="1.98284424" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">6</argument>
   <argument name="item@entry">6</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">24869066912</local>
   <local name="i">6</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="139" thread="prices" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" relation="waker">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">7</argument>
   <argument name="item@entry">7</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">24903359824</local>
   <local name="i">7</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 <blocker weight="1" pid="134" tid="136" relation="waker">
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="2.47862963" pid="134" tid="138" thread="prices" call="34" call-seconds="0.29481952" call-began="2.34143912" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">7</argument>
   <argument name="item@entry">7</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">25236727776</local>
   <local name="i">7</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="14" address="0xaaaaaaaa0d20">
   <argument name="a">0xfffff0057c5c</argument>
   <argument name="b">0xfffff0057c68</argument>
  </frame>
  <frame place="15" address="0xfffff7e3e608"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="10" address="0xfffff7e3e7f0"/>
  <frame place="11" address="0xaaaaaaaa0dbc">
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="2.54579853" pid="134" tid="137" thread="prices" call="31" call-seconds="0.318246224" call-began="2.30731766" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">7</argument>
   <argument name="item@entry">7</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">25199290624</local>
   <local name="i">7</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="7" address="0xfffff7e3e608"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="10" address="0xfffff7e3e7f0"/>
  <frame place="11" address="0xaaaaaaaa0dbc">
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="2.77223851" pid="134" tid="137" thread="prices" call="39" call-seconds="0.16102864" call-began="2.68605339" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">9</argument>
   <argument name="item@entry">9</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">25592634704</local>
   <local name="i">9</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="14" address="0xaaaaaaaa0d20">
   <argument name="a">0xfffff0073bd8</argument>
   <argument name="b">0xfffff0073bec</argument>
  </frame>
  <frame place="15" address="0xfffff7e3e608"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="10" address="0xfffff7e3e7f0"/>
  <frame place="11" address="0xaaaaaaaa0dbc">
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="2.91366923" pid="134" tid="139" thread="prices" call="40" call-seconds="0.180802128" call-began="2.86392163" callers="3" thread-cpu="0.06" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">10</argument>
   <argument name="item@entry">10</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">25766139744</local>
   <local name="i">10</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="24" address="0xfffff7e3e5e0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="10" address="0xfffff7e3e7f0"/>
  <frame place="11" address="0xaaaaaaaa0dbc">
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="2.96331112" pid="134" tid="138" thread="prices" call="41" call-seconds="0.178225136" call-began="2.86750181" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">9</argument>
   <argument name="item@entry">9</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">25769851904</local>
   <local name="i">9</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="7" address="0xfffff7e3e608"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="10" address="0xfffff7e3e7f0"/>
  <frame place="11" address="0xaaaaaaaa0dbc">
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="3.46264152" pid="134" tid="138" thread="prices" call="49" call-seconds="0.26301824" call-began="3.30247581" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">11</argument>
   <argument name="item@entry">11</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">26199298112</local>
   <local name="i">11</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="25" address="0xfffff7e9cb7c"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="10" address="0xfffff7e3e7f0"/>
  <frame place="11" address="0xaaaaaaaa0dbc">
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="3.7062501" pid="134" tid="136" thread="prices" call="54" call-seconds="0.166643712" call-began="3.61629264" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">13</argument>
   <argument name="item@entry">13</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">26521120960</local>
   <local name="i">13</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="14" address="0xaaaaaaaa0d20">
   <argument name="a">0xfffff00704e4</argument>
   <argument name="b">0xfffff00705bc</argument>
  </frame>
  <frame place="15" address="0xfffff7e3e608"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="10" address="0xfffff7e3e7f0"/>
  <frame place="11" address="0xaaaaaaaa0dbc">
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="3.8898532" pid="134" tid="139" thread="prices" call="60" call-seconds="0.157166528" call-began="3.81822341" callers="3" thread-cpu="0.06" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">15</argument>
   <argument name="item@entry">15</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">26724440528</local>
   <local name="i">15</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="14" address="0xaaaaaaaa0d20">
   <argument name="a">0xfffff003d878</argument>
   <argument name="b">0xfffff0055cec</argument>
  </frame>
  <frame place="15" address="0xfffff7e3e608"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="10" address="0xfffff7e3e7f0"/>
  <frame place="11" address="0xaaaaaaaa0dbc">
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="4.27586664" pid="134" tid="137" thread="prices" call="70" call-seconds="0.155150144" call-began="4.24590432" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">17</argument>
   <argument name="item@entry">17</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">27152605888</local>
   <local name="i">17</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="14" address="0xaaaaaaaa0d20">
   <argument name="a">0xfffff000f35c</argument>
   <argument name="b">0xfffff00155e0</argument>
  </frame>
  <frame place="15" address="0xfffff7e3e608"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="10" address="0xfffff7e3e7f0"/>
  <frame place="11" address="0xaaaaaaaa0dbc">
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="4.67587741" pid="134" tid="137" thread="prices" call="78" call-seconds="0.162650248" call-began="4.60017781" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">19</argument>
   <argument name="item@entry">19</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">27503896944</local>
   <local name="i">19</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="14" address="0xaaaaaaaa0d20">
   <argument name="a">0xfffff005245c</argument>
   <argument name="b">0xfffff0055464</argument>
  </frame>
  <frame place="15" address="0xfffff7e3e608"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="10" address="0xfffff7e3e7f0"/>
  <frame place="11" address="0xaaaaaaaa0dbc">
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
 <sample weight="1" run="1" seconds="5.23197229" pid="134" tid="138" thread="prices" call="88" call-seconds="0.27305136" call-began="5.01248218" callers="3" thread-cpu="0.05" syscall="futex" target="price_lock" waiting="1" wait-kind="mutex" asleep="1">
  <frame place="1" address="0xfffff7e7ea90"/>
  <frame place="2" address="0xfffff7e84bbc"/>
  <frame place="3" address="0xaaaaaaaa0ebc">
   <argument name="item">21</argument>
   <argument name="item@entry">21</argument>
   <local name="price">&lt;optimized out&gt;</local>
  </frame>
  <frame place="4" address="0xaaaaaaaa0f50">
   <local name="began">27916772128</local>
   <local name="i">21</local>
   <argument name="unused">0x0</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 <blocker weight="1" pid="134" tid="135" thread="refresher" relation="holder">
  <frame place="7" address="0xfffff7e3e608"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="8" address="0xfffff7e3e488"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="9" address="0xfffff7e3e4a0"/>
  <frame place="10" address="0xfffff7e3e7f0"/>
  <frame place="11" address="0xaaaaaaaa0dbc">
   <argument name="supplier">0xaaaaaaaa1040 "acme"</argument>
   <argument name="supplier@entry">0xaaaaaaaa1040 "acme"</argument>
   <local name="fresh">0xfffff0000b70</local>
  </frame>
  <frame place="12" address="0xaaaaaaaa0e40">
   <local name="fresh">&lt;optimized out&gt;</local>
   <argument name="unused">&lt;optimized out&gt;</argument>
  </frame>
  <frame place="5" address="0xfffff7e81a50"/>
  <frame place="6" address="0xfffff7eeb95c"/>
 </blocker>
 </sample>
</midstride>
