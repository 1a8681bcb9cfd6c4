<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="kubesim" tests="4" failures="1" errors="2" skipped="0" time="7.020">
<testcase classname="kubesim" name="scale-up" time="2.340">
<system-out>HELD scale-up: 200 runs in 2.3s
  faults fired    watchDelay, crash
  covered         12 of 30 aimed plans, 41 behaviours
  checks held     expectations, settles
  not applicable  single-leader
  warning: the fault "failover" never fired
</system-out></testcase>
<testcase classname="kubesim" name="scale-up (2)" time="2.340">
<failure type="expectations" message="expected live Pods owned by WebApp default/shop &lt;= spec.replicas (3); found 4 at 10.052s (rv 15)">FAILED scale-up: check "expectations" violated
  expected  live Pods owned by WebApp default/shop &lt;= spec.replicas (3)
  found     4 at 10.052s (rv 15)

Steps that matter, in virtual time (shrunk from 9 faults to 1)
   0.000s  scenario      applies WebApp shop with replicas: 3  rv 11
   0.010s  reconcile #1  creates Pod shop-a, shop-b, shop-c    rv 12-14
   0.032s  FAULT         delays the Pod watch of shop-0 by 2.000s, from rv 14
  10.050s  reconcile #2  reads 2 Pods from cache               &lt;- stale
  10.052s  reconcile #2  creates Pod shop-d                    rv 15

Pods at 10.050s       rv    count
  controller's cache  13    2      shop-a shop-b
  API server          14    3      shop-a shop-b shop-c

Likely cause: Shop.java:48 acts on a cache that lacks its own creates.
Usual fix: give Pods fixed names.
Seed 8f3a21c7 (run 37 of 200); a second run gave an identical trace. Replay:
  kubesim replay target/kubesim/scale-up.json
</failure>
<system-out>0.010s  shop-0  Reconciling shop
</system-out></testcase>
<testcase classname="kubesim" name="spins" time="2.340">
<error type="inconclusive" message="thread &quot;main&quot; of shop-0 is spinning">INCONCLUSIVE spins: thread "main" of shop-0 is spinning
      at com.example.Shop.spin(Shop.java:12)
      at com.example.Shop.main(Shop.java:5)
  Seed 8f3a21c7 (run 1 of 200).
</error></testcase>
<testcase classname="kubesim" name="a.yaml:6: unknown key &quot;eventualy&quot;" time="0">
<error type="not run" message="a.yaml:6: unknown key &quot;eventualy&quot;"></error></testcase></testsuite>
