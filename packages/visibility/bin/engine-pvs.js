#!/usr/bin/env node
// Unlike dist, this file is there when a clone is installed, so its command gets linked.
import '../dist/cli.js';
