package dev.lanner.samples.orders;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** An order's row in the database. */
@Entity
public class Booking {
    @Id
    private String id;

    private String item;

    /** For Jakarta Persistence. */
    protected Booking() {
        this("", "");
    }

    Booking(String id, String item) {
        this.id = id;
        this.item = item;
    }

    public String getId() {
        return id;
    }

    public String getItem() {
        return item;
    }
}
