import { measureStreams } from './scale/measure';
import { withEstates } from './scale/with-estates';

await withEstates(measureStreams);
