// Spends its time in one function, which V8 compiles.
function fibonacci(n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

for (const began = process.cpuUsage(); process.cpuUsage(began).user < 500000; ) fibonacci(22);
