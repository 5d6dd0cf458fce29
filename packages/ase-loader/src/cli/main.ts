import { HELP, readArguments, type Request } from './arguments';
import { convert } from './convert';
import { ImageFinder } from './files';
import { planJobs, type Job } from './jobs';

/** Ours and the system's errors have codes, and say enough. Any other is a bug, and its stack helps to find it. */
function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return 'code' in error ? error.message : (error.stack ?? error.message);
}

/** Gives 0, or 1 if any model failed, or 2 for a wrong command line. */
async function main(args: string[]): Promise<number> {
  let request: Request;
  let jobs: Job[];
  try {
    request = readArguments(args);
    if (request.help) console.log(HELP);
    jobs = request.help ? [] : planJobs(request);
  } catch (error) {
    console.error(`ase-convert: ${describe(error)}\nRun ase-convert --help for the options.`);
    return 2;
  }
  const images = new ImageFinder();
  let failures = 0;
  for (const job of jobs) {
    await convert(job, request, images).catch((error: unknown) => {
      console.error(`${job.input}: error: ${describe(error)}`);
      failures++;
    });
  }
  if (jobs.length > 1 && failures > 0) console.error(`${failures} of ${jobs.length} models failed.`);
  return failures > 0 ? 1 : 0;
}

process.exitCode = await main(process.argv.slice(2));
