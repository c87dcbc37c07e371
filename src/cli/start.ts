import { compileCommands } from './compile';

compileCommands(__dirname).run(require);
