import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Stage } from "../draw/stage.ts";

/** Renders the component again at a steady rate, for views of objects that change in place. */
export function useRefresh(perSecond: number): void {
  const [, setCount] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setCount((count) => count + 1), 1000 / perSecond);
    return () => clearInterval(timer);
  }, [perSecond]);
}

interface Staged {
  canvas: RefObject<HTMLCanvasElement | null>;
  stage: RefObject<Stage | null>;
}

/** Makes a stage on the canvas that is given the ref, and calls `frame` before each repaint. */
export function useStage(frame: (stage: Stage, now: number) => void): Staged {
  const canvas = useRef<HTMLCanvasElement>(null);
  const stage = useRef<Stage>(null);
  const latest = useRef(frame);
  latest.current = frame;
  useEffect(() => {
    if (!canvas.current) return;
    const made = (stage.current = new Stage(canvas.current));
    let request = requestAnimationFrame(function next(now) {
      request = requestAnimationFrame(next);
      latest.current(made, now);
    });
    return () => cancelAnimationFrame(request);
  }, []);
  return { canvas, stage };
}
