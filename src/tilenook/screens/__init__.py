"""Each screen's State, its Commands and its controller. Front ends only draw and send."""
