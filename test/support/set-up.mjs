// Runs before each file of unit tests. What it imports runs once in a process.
import './register-hooks.mjs';
import { beforeEach } from 'vitest';

// Node would parse these certificates whenever a test starts the command line, which opens no connection.
delete process.env.NODE_EXTRA_CA_CERTS;

const { freeMemories } = await import('./memories');
beforeEach(freeMemories);
