<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="kubesim" tests="4" failures="1" errors="2" skipped="0" time="7.020">
<testcase classname="kubesim" name="scale-up" time="2.340">
<system-out>HELD scale-up: 200 runs in 2.3s
  faults fired    watchDelay, crash
  covered         12 aimed runs, 41 behaviours
  checks held     expectations, settles
  not applicable  single-leader
  warning: the fault "failover" never fired
</system-out></testcase>
<testcase classname="kubesim" name="scale-up (2)" time="2.340">
<failure type="expectations" message="expected what was expected; found what was found">FAILED scale-up: check "expectations" violated
  expected  what was expected
  found     what was found

Steps that matter, in virtual time (no faults)
  0.010s  who  what  note

Likely cause: the cause.
Usual fix: the fix.
Seed 8f3a21c7 (run 37 of 200); a second run gave an identical trace. Replay:
  kubesim replay target/kubesim/scale-up.json
</failure>
<system-out>0.010s  shop-0  logged
</system-out></testcase>
<testcase classname="kubesim" name="spins" time="2.340">
<error type="inconclusive" message="thread &quot;main&quot; of shop-0 is spinning">INCONCLUSIVE spins: thread "main" of shop-0 is spinning
      at com.example.Shop.spin(Shop.java:12)
      at com.example.Shop.main(Shop.java:5)
  Seed 8f3a21c7 (run 1 of 200).
</error></testcase>
<testcase classname="kubesim" name="a.yaml:6: unknown key &quot;eventualy&quot;" time="0">
<error type="not run" message="a.yaml:6: unknown key &quot;eventualy&quot;"></error></testcase></testsuite>
