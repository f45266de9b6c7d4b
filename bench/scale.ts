import { measureRoutes, measureUsers } from './scale/measure';
import { withEstates } from './scale/with-estates';

await withEstates(async (small, large) => measureUsers(large, await measureRoutes(small, large), 60));
