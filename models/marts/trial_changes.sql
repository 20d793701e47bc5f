with trial as (
    {{ contact_dedupe.queued_pairs() }}
),

live as (
    {{ contact_dedupe.queued_pairs(live=true) }}
),

changes as (
    select
        coalesce(trial.queue, live.queue) as queue,
        case when live.queue is null then 'enters' else 'leaves' end as change,
        coalesce(trial.contact_id_a, live.contact_id_a) as contact_id_a,
        coalesce(trial.contact_id_b, live.contact_id_b) as contact_id_b,
        coalesce(trial.reason, live.reason) as reason
    from trial
    full outer join live
        on trial.queue = live.queue
            and trial.contact_id_a = live.contact_id_a
            and trial.contact_id_b = live.contact_id_b
    where trial.queue is null or live.queue is null
)

select * from changes
{% if not contact_dedupe.is_trial() %} where false {% endif %}
