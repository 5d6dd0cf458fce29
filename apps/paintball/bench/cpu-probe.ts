// Loaded into the server that is being measured: prints the CPU time of all its threads when asked.
process.stdin.on('data', () => {
  const { user, system } = process.cpuUsage();
  console.log((user + system) / 1e6);
});
