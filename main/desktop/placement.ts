import * as z from 'zod/mini';

const size = z.int32().check(z.positive());

export const placementSchema = z.object({
  bounds: z.object({ x: z.int32(), y: z.int32(), width: size, height: size }),
  maximized: z.boolean(),
});
export type Placement = z.infer<typeof placementSchema>;
type Bounds = Placement['bounds'];

/** Shrinks and moves a window by as little as brings all of it into an area. */
export function fitInto(bounds: Bounds, area: Bounds): Bounds {
  const [width, height] = [Math.min(bounds.width, area.width), Math.min(bounds.height, area.height)];
  return {
    x: Math.max(area.x, Math.min(bounds.x, area.x + area.width - width)),
    y: Math.max(area.y, Math.min(bounds.y, area.y + area.height - height)),
    width,
    height,
  };
}
