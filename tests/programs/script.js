// Spends its time in one function, which V8 compiles.
function fibonacci(n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

for (const end = Date.now() + 500; Date.now() < end; ) fibonacci(20);
