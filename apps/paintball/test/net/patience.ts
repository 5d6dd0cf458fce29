import { globalAgent, type AgentOptions } from 'node:http';

// In Node, colyseus.js asks for a room through the global agent, which gives up after 5 s with "socket hang up". A busy
// machine can take longer, and a browser would wait.
(globalAgent as unknown as { options: AgentOptions }).options.timeout = 0;
