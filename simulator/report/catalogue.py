"""The measures that a report compares, in the order in which it shows them."""

SECTIONS = {
    "Driving": {
        "mdev_m": "MDEV, basic path (m)",
        "adaptive_mdev_m": "MDEV, adaptive path (m)",
        "sdlp_m": "SD of lane position (m)",
        "reversals_per_min": "Reversals, visual (per min)",
        "cognitive_reversals_per_min": "Reversals, cognitive (per min)",
        "sd_steering_deg": "SD of steering angle (°)",
        "mean_speed_mps": "Mean speed (m/s)",
        "sd_speed_mps": "SD of speed (m/s)",
        "mean_headway_s": "Mean time headway (s)",
        "min_headway_m": "Least headway (m)",
        "coherence": "Coherence",
        "gain": "Gain",
        "delay_s": "Delay (s)",
    },
    "Detection": {"response_time_s": "Response time (s)", "hit_rate": "Hit rate"},
    "Tasks": {
        "task_time_s": "Task time (s)",
        "completion_rate": "Completion rate",
        "turns": "Spoken turns a task",
        "presses": "Presses a task",
        "selection_errors": "Selection errors a task",
        "failed_exchanges": "Share of exchanges judged failed",
        "shutter_open_s": "Shutter-open time a task (s)",
        "occlusion_r": "Occlusion ratio R",
    },
    "Glances": {
        "eyes_off_road_s": "Eyes off the road a task (s)",
        "mean_glance_s": "Mean glance (s)",
        "long_glance_share": "Share of long glances",
    },
    "Workload": {"tlx": "Raw NASA-TLX (0 to 100)"},
}
LABELS = {name: label for section in SECTIONS.values() for name, label in section.items()}
